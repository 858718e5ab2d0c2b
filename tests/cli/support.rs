use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

pub const UNBANG: &str = env!("CARGO_BIN_EXE_unbang");

pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }

    /// One field of each page of a JSON report.
    pub fn each_page(&self, field: &str) -> Vec<String> {
        self.json()["pages"]
            .as_array()
            .unwrap()
            .iter()
            .map(|page| page[field].as_str().unwrap().into())
            .collect()
    }
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs a shell command line in the folder, with `unbang` on the path.
    pub fn sh(&self, line: &str) -> Run {
        self.sh_with_input(line, "")
    }

    pub fn sh_with_input(&self, line: &str, input: &str) -> Run {
        let mut command = Command::new("bash");
        let path = format!("{}:{}", UNBANG.trim_end_matches("unbang"), std::env::var("PATH").unwrap());
        command.args(["-c", line]).current_dir(self.0.path()).env("PATH", path);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Run { code: output.status.code().unwrap_or(-1), out: text(&output.stdout), err: text(&output.stderr) }
    }
}

//! Finds a browser, and runs it in a throwaway profile.
//!
//! It is driven through a pipe and not a port. So no other program can reach it, and it ends by itself
//! when the pipe closes, however unbang ends.

use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;

const NAMES: [&str; 8] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
];

const MAC_PLACES: [&str; 3] = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
];

const WINDOWS_FOLDERS: [&str; 3] = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"];
const WINDOWS_PLACES: [&str; 2] =
    [r"Google\Chrome\Application\chrome.exe", r"Microsoft\Edge\Application\msedge.exe"];

const FLAGS: &str = "--headless --remote-debugging-pipe --no-startup-window --no-first-run --no-default-browser-check \
    --disable-background-networking --disable-component-update --disable-sync --disable-extensions --no-pings \
    --disable-default-apps --disable-breakpad --disable-domain-reliability --disable-dev-shm-usage --mute-audio \
    --disable-background-timer-throttling --disable-renderer-backgrounding --disable-backgrounding-occluded-windows \
    --disable-back-forward-cache --disable-ipc-flooding-protection --password-store=basic --use-mock-keychain \
    --disable-gpu --disable-features=RenderDocument,PaintHolding,Translate,OptimizationHints,MediaRouter,HttpsUpgrades,SpareRendererForSitePerProcess,\
    WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI";

const LOG: &str = "errors.log";

pub(in crate::cli::driver) fn find() -> Option<PathBuf> {
    let folders = || WINDOWS_FOLDERS.into_iter().filter_map(std::env::var_os).map(PathBuf::from);
    let on_windows =
        WINDOWS_PLACES.into_iter().flat_map(|place| folders().map(move |folder| folder.join(place)));
    let mut programs = NAMES.into_iter().chain(MAC_PLACES).map(PathBuf::from).chain(on_windows);
    programs.find_map(|program| which::which(program).ok())
}

pub(super) struct Process {
    child: Child,
    profile: TempDir,
}

impl Process {
    /// Also gives the ends of the pipe for commands and for replies.
    pub fn start(
        program: &Path,
        accepts_any_certificate: bool,
    ) -> io::Result<(Self, PipeWriter, PipeReader)> {
        let profile = tempfile::Builder::new().prefix("unbang-browser-").tempdir()?;
        let ((its_input, commands), (replies, its_output)) = (io::pipe()?, io::pipe()?);
        let mut command = Command::new(program);
        command.args(FLAGS.split_whitespace()).arg(format!("--user-data-dir={}", profile.path().display()));
        command.args(accepts_any_certificate.then_some("--ignore-certificate-errors"));
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(profile.path().join(LOG))?);
        let child = spawn(command, its_input, its_output, profile.path())?;
        Ok((Self { child, profile }, commands, replies))
    }

    pub fn last_words(&self) -> String {
        let log = fs::read_to_string(self.profile.path().join(LOG)).unwrap_or_default();
        log.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default().into()
    }

    pub fn end(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = (self.child.kill(), self.child.wait());
        // Its other processes may still be writing.
        for _ in 0..50 {
            if fs::remove_dir_all(self.profile.path()).is_ok() {
                break;
            }
            sleep(Duration::from_millis(20));
        }
    }
}

#[cfg(unix)]
fn spawn(mut command: Command, input: PipeReader, output: PipeWriter, profile: &Path) -> io::Result<Child> {
    use std::os::unix::process::CommandExt;

    use command_fds::{CommandFdExt, FdMapping};

    // Chromium refuses to start its sandbox as root, which is who most CI containers run as.
    command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    command.env("TMPDIR", profile).process_group(0);
    let ends = [(input.into(), 3), (output.into(), 4)];
    let mappings = ends.map(|(parent_fd, child_fd)| FdMapping { parent_fd, child_fd });
    command.fd_mappings(mappings.into()).map_err(io::Error::other)?;
    command.spawn()
}

/// As ChromeDriver does it: an inherited handle has the same number in the child.
#[cfg(windows)]
fn spawn(mut command: Command, input: PipeReader, output: PipeWriter, _profile: &Path) -> io::Result<Child> {
    use std::os::windows::io::{AsRawHandle, RawHandle};

    const HANDLE_FLAG_INHERIT: u32 = 1;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetHandleInformation(handle: RawHandle, mask: u32, flags: u32) -> i32;
    }

    let handles = [input.as_raw_handle(), output.as_raw_handle()];
    for handle in handles {
        // SAFETY: the pipe that owns the handle lives until this function ends.
        if unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) } == 0 {
            return Err(io::Error::last_os_error());
        }
    }
    let [input, output] = handles.map(|handle| handle as usize);
    command.arg(format!("--remote-debugging-io-pipes={input},{output}")).spawn()
}

//! Where an app's files lie, as each server's config needs to know it.

use percent_encoding::percent_decode_str;

use super::pages::RouteFiles;
use super::paths;
use crate::Refusal;
use crate::address::Mark;
use crate::map::RouteMap;
use crate::template::fill;

pub struct AppLayout<'a> {
    pub map: &'a RouteMap,
    pub route_files: &'a RouteFiles,
    pub root: &'a str,
    /// The address of the file that a route is answered with.
    pub shell: String,
    /// The root and the shell as a server's file system names them.
    pub folder: String,
    pub shell_file: String,
    /// What the old addresses have before the route. Only `#!` has an `_escaped_fragment_` form.
    pub mark: Mark,
}

impl<'a> AppLayout<'a> {
    pub fn new(map: &'a RouteMap, route_files: &'a RouteFiles) -> Result<Self, Refusal> {
        // The guide puts the host in a command line.
        if let Some(site) = map.origin().filter(|site| site.contains(['$', '`', '"', '!'])) {
            return Err(Refusal(format!("“{site}” is not a host that a kit can name.")));
        }
        let (root, shell) = (map.root().as_str(), route_files.shell.clone());
        let unsafe_root = || {
            Refusal(format!(
                "“{shell}” has a character that a server’s config cannot hold. Set another root."
            ))
        };
        let is_used =
            |mark: &Mark| map.rows().iter().any(|row| row.is_used() && Mark::written_in(&row.old) == *mark);
        Ok(Self {
            map,
            route_files,
            root,
            folder: decoded(root).ok_or_else(unsafe_root)?,
            shell_file: decoded(&shell)
                .filter(|_| !shell.contains([':', '(', ')', '+']))
                .ok_or_else(unsafe_root)?,
            shell,
            mark: [Mark::HashBang, Mark::Bare].into_iter().find(is_used).unwrap_or(Mark::Hash),
        })
    }

    /// Fills in `more`, and the names that any config or step may use.
    pub fn fill(&self, template: &str, more: &[(&str, &str)]) -> String {
        let folder_regex = paths::decoded_literal(self.root);
        let names = [
            ("ROOT", self.root),
            ("BARE_ROOT", self.root.trim_end_matches('/')),
            ("SHELL", &self.shell),
            ("FOLDER", &self.folder),
            ("SHELL_FILE", &self.shell_file),
            ("SHELL_NAME", self.shell_name()),
            ("FOLDER_REGEX", &folder_regex),
            ("FILE_REGEX", &paths::file_regex(&folder_regex)),
        ];
        fill(template, &[more, &names].concat())
    }

    /// The shell's name in the app's folder.
    pub fn shell_name(&self) -> &str {
        &self.shell_file[self.folder.len()..]
    }

    /// The shell's address on a host that drops `.html` and `index.html` from addresses.
    pub fn clean_shell(&self) -> &str {
        let page = self.shell.strip_suffix(".html").unwrap_or(&self.shell);
        if page.ends_with("/index") { self.root } else { page }
    }
}

/// A path as a server matches it, unless it then holds a character with a meaning in some config.
fn decoded(path: &str) -> Option<String> {
    let text = percent_decode_str(path).decode_utf8().ok()?;
    let is_special = |c: char| c.is_control() || "\"'`\\${}%?#*[]".contains(c);
    // An escaped slash could hide a `..`, and some files are named after the folder.
    let hides_slash = text.matches('/').count() != path.matches('/').count();
    (!text.contains(is_special) && !hides_slash).then(|| text.into())
}

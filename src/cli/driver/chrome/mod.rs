//! Renders pages in a local Chrome, Chromium or Edge, over the DevTools protocol.

mod gate;
mod lane;
mod pipe;
mod process;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use url::Url;

pub(super) use process::find;

use super::options::SiteAccess;
use crate::engine::rendering::{NotRendered, Rendering};
use lane::Lane;
use pipe::{Lost, Pipe};
use process::Process;

/// Dropping it ends the browser, whatever its renderers are doing.
pub(super) struct Chrome(Arc<Renderer>);

type StartedBrowser = (Mutex<Process>, Arc<Pipe>);

pub(super) struct Renderer {
    program: PathBuf,
    access: SiteAccess,
    keeps_copies: bool,
    /// Started when first needed. The error is for the user.
    running: OnceLock<Result<StartedBrowser, String>>,
    idle: Mutex<Vec<Lane>>,
}

impl Chrome {
    pub fn new(program: PathBuf, access: SiteAccess, keeps_copies: bool) -> Self {
        Self(Arc::new(Renderer {
            program,
            access,
            keeps_copies,
            running: OnceLock::new(),
            idle: Mutex::default(),
        }))
    }

    pub fn renderer(&self) -> Arc<Renderer> {
        Arc::clone(&self.0)
    }

    pub fn warm_up(&self) {
        let _ = self.0.pipe();
    }

    /// Why the browser is gone, as far as it said.
    pub fn last_words(&self) -> String {
        let said = match self.0.running.get() {
            Some(Ok((process, _))) => locked(process).last_words(),
            Some(Err(error)) => error.clone(),
            None => String::new(),
        };
        format!("The browser {} ended, or did not start. {said}", self.0.program.display())
    }
}

impl Drop for Chrome {
    fn drop(&mut self) {
        if let Ok((process, _)) = self.0.running.get_or_init(|| Err(String::new())) {
            locked(process).end();
        }
    }
}

impl Renderer {
    fn pipe(&self) -> Result<&Arc<Pipe>, Lost> {
        let start = || {
            let (process, commands, replies) =
                Process::start(&self.program, self.access.accepts_any_certificate)
                    .map_err(|error| format!("{error}."))?;
            let (pipe, access) = (Arc::new(Pipe::new(commands)), self.access.clone());
            pipe.tell(None, "Fetch.enable", gate::settings(&access));
            let listener = Arc::clone(&pipe);
            thread::spawn(move || listener.listen(replies, |pipe, paused| gate::pass(pipe, &access, paused)));
            Ok((Mutex::new(process), pipe))
        };
        self.running.get_or_init(start).as_ref().map(|(_, pipe)| pipe).map_err(|_| Lost)
    }

    pub fn render(&self, url: &Url, click: Option<String>) -> Rendering {
        let idle = locked(&self.idle).pop();
        let mut lane = match idle {
            Some(lane) => lane,
            None => Lane::open(self.pipe()?, &self.access)?,
        };
        // A page stuck in a loop holds up its tab, and only a page that was read has left its storage empty.
        let page = lane.render(url, click, &self.access, self.keeps_copies)?;
        locked(&self.idle).push(lane);
        Ok(page)
    }
}

impl From<Lost> for NotRendered {
    fn from(_: Lost) -> Self {
        Self::Interrupted
    }
}

fn locked<Value>(mutex: &Mutex<Value>) -> MutexGuard<'_, Value> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

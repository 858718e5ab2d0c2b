//! Runs an engine in the terminal: requests go to an HTTP client, and pages to a local browser.

mod chrome;
pub mod folder;
mod http;
mod options;

use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use url::Url;

pub use options::DriverOptions;

use super::{CommandResult, files, terminal};
use crate::engine::rendering::NotRendered;
use crate::engine::{Answer, Engine, Halt, Job, Next, Task, TaskId};
use chrome::Chrome;
use http::Client;

/// How soon Ctrl-C is noticed.
const WAKE_EVERY: Duration = Duration::from_millis(100);

/// The line to one site. Dropping it closes the browser and deletes its profile.
pub struct Driver {
    client: Client,
    /// `None` where no browser was found.
    chrome: Option<Chrome>,
    /// Pages are rendered with the user's cookies or headers.
    pub is_signed_in: bool,
    started: Instant,
}

impl Driver {
    /// With `keeps_copies`, each rendered page comes with its script-free HTML.
    pub fn new(site: &Url, options: &DriverOptions, keeps_copies: bool) -> CommandResult<Self> {
        let access = options.access(site)?;
        let chrome = options.browser()?.map(|program| Chrome::new(program, access.clone(), keeps_copies));
        // A second driver finds the handler set already.
        let _ = files::defer_interrupts();
        Ok(Self {
            is_signed_in: access.is_signed_in,
            client: Client::new(access),
            chrome,
            started: Instant::now(),
        })
    }

    /// Starts the browser now, so that it is ready by the time the first pages have been fetched.
    pub fn expect_rendering(&self) {
        match &self.chrome {
            Some(chrome) => chrome.warm_up(),
            None => terminal::complain(
                "No Chrome, Chromium or Edge was found, so what scripts render is unknown. \
                 Install one of them, or name its program with --browser.",
            ),
        }
    }

    /// Calls `on_answer` after each answer. Gives why the run ended early, if it did.
    pub fn drive<Work: Job>(
        &self,
        engine: &mut Engine<Work>,
        mut on_answer: impl FnMut(&mut Work) -> CommandResult<()>,
    ) -> CommandResult<Option<Halt>> {
        let (give_task, tasks) = mpsc::channel::<(TaskId, Task)>();
        let (give_answer, answers) = mpsc::channel();
        let (tasks, mut workers, mut under_way) = (Arc::new(Mutex::new(tasks)), 0, 0);
        let now = || self.started.elapsed().as_secs_f64() * 1000.0;
        let halt = loop {
            if files::is_interrupted() {
                break Some(Halt::Stopped);
            }
            let pause = match engine.next(now()) {
                Next::Start(id, task) => {
                    under_way += 1;
                    if under_way > workers {
                        workers += 1;
                        let (worker, tasks, answers) = (self.worker(), tasks.clone(), give_answer.clone());
                        // Not joined, so that Ctrl-C does not wait for a slow server.
                        thread::spawn(move || {
                            while let Some((id, task)) = tasks.lock().ok().and_then(|tasks| tasks.recv().ok())
                            {
                                let _ = answers.send((id, worker(task)));
                            }
                        });
                    }
                    give_task.send((id, task))?;
                    continue;
                }
                Next::Wait(milliseconds) => WAKE_EVERY.min(Duration::from_millis(milliseconds.into())),
                Next::Busy => WAKE_EVERY,
                Next::Halted(halt) => break Some(halt),
                Next::Finished => break None,
            };
            if let Ok((id, answer)) = answers.recv_timeout(pause) {
                under_way -= 1;
                engine.answer(id, answer, now());
                on_answer(&mut engine.job)?;
            }
        };
        match self.chrome.as_ref().filter(|_| halt == Some(Halt::RendererLost)) {
            Some(chrome) if !files::is_interrupted() => terminal::complain(&chrome.last_words()),
            _ if halt.is_some() => halt.iter().for_each(|halt| terminal::complain(&halt.to_string())),
            _ => {}
        }
        Ok(halt)
    }

    fn worker(&self) -> impl Fn(Task) -> Answer + use<> {
        let (client, renderer) = (self.client.clone(), self.chrome.as_ref().map(Chrome::renderer));
        move |task| match (task, &renderer) {
            (Task::Fetch { url, body }, _) => Answer::Fetched(client.get(&url, body)),
            (Task::Render { url, click }, Some(renderer)) => Answer::Rendered(renderer.render(&url, click)),
            (Task::Render { .. }, None) => Answer::Rendered(Err(NotRendered::NoBrowser)),
        }
    }
}

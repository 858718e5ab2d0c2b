//! The loop that a site audit and Verify share. It does no I/O.
//!
//! ```text
//! Job ─ Task ─ Engine ─ Next::Start ─ a driver: the extension, the terminal, or a test's fake
//!     ─ Answer ───────────────────────┘
//! ```
//!
//! A [`Job`] says what it needs. The [`Engine`] decides when each task may start and whether to try
//! it again. A [`watch::Watch`] decides when a page has settled, and what it may send.

pub mod content;
pub mod credentials;
pub mod fingerprint;
pub mod limits;
pub mod pace;
mod polls;
pub mod reason;
pub mod rendering;
pub mod response;
pub mod scope;
pub mod watch;
pub mod writes;

use std::collections::VecDeque;

use foldhash::HashMap;
use url::Url;

use crate::limits::MB;
use crate::wording::count;
use limits::{ATTEMPTS, FIRST_LANES, LANES, RENDERS_IN_FIRST_LANES, WAIT_SECONDS};
use pace::{Pace, Pacer};
use rendering::{NotRendered, Rendering, is_out_of_time};
use response::{Body, Failure, Fetched};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Task {
    Fetch {
        url: Url,
        body: Body,
    },
    /// Loads the address afresh. `click` is the href of a link to click once the page has settled.
    Render {
        url: Url,
        click: Option<String>,
    },
}

pub enum Answer {
    Fetched(Fetched),
    Rendered(Rendering),
}

pub trait Job {
    /// Comes back with a task's answer.
    type Ticket;

    /// `Ok(None)` means that nothing can start until an answer comes. With no task open, that ends the job.
    fn next_task(&mut self) -> Result<Option<(Self::Ticket, Task)>, Halt>;

    /// Answers come in any order, each of its task's kind.
    fn take_answer(&mut self, ticket: Self::Ticket, answer: Answer);

    /// Whether a page that ran out of time is rendered a second time.
    const RETRIES_SLOW_PAGES: bool = false;

    /// The pause between requests that the site itself asks for.
    fn delay_seconds(&self) -> f64 {
        0.0
    }
}

/// Why a run ended early. It can be resumed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("It was stopped.")]
    Stopped,
    #[error("The server asked unbang to wait {}. Go on after that.", count(.0.div_ceil(60), "minute"))]
    LongWait(u32),
    #[error("{}", NotRendered::Interrupted)]
    RendererLost,
    #[error("This audit’s findings have reached the limit of {} MB, so it cannot go on.", .0 / MB)]
    TooMuchFound(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TaskId(u64);

#[derive(Debug, PartialEq, Eq)]
pub enum Next {
    Start(TaskId, Task),
    /// Milliseconds. Ask again after them, or after an answer.
    Wait(u32),
    /// Nothing can start until an answer comes.
    Busy,
    Halted(Halt),
    Finished,
}

struct Open<Ticket> {
    ticket: Ticket,
    task: Task,
    attempt: u32,
}

pub struct Engine<Work: Job> {
    pub job: Work,
    pacer: Pacer,
    /// Taken from the job, or turned away by the server, and waiting for their turn.
    waiting: VecDeque<Open<Work::Ticket>>,
    under_way: HashMap<TaskId, Open<Work::Ticket>>,
    started: u64,
    rendered: usize,
    halt: Option<Halt>,
}

impl<Work: Job> Engine<Work> {
    pub fn new(job: Work, pace: Pace) -> Self {
        let (waiting, under_way) = Default::default();
        Self { job, pacer: Pacer::new(pace), waiting, under_way, started: 0, rendered: 0, halt: None }
    }

    /// A wait that the server asked for outlasts a pause.
    pub fn after(mut self, earlier: &Self) -> Self {
        self.pacer.keep_wait_of(&earlier.pacer);
        self
    }

    /// `now` is in milliseconds, on any one clock.
    pub fn next(&mut self, now: f64) -> Next {
        if self.halt.is_none() && self.waiting.is_empty() {
            match self.job.next_task() {
                Ok(next) => self.waiting.extend(next.map(|(ticket, task)| Open { ticket, task, attempt: 1 })),
                Err(halt) => self.halt(halt),
            }
        }
        let Some(open) = self.waiting.front().filter(|_| self.halt.is_none()) else {
            return match self.under_way.is_empty() {
                true => self.halt.clone().map_or(Next::Finished, Next::Halted),
                false => Next::Busy,
            };
        };
        let is_render = |open: &Open<_>| matches!(open.task, Task::Render { .. });
        let renders = self.under_way.values().filter(|open| is_render(open)).count();
        let lanes = if self.rendered < RENDERS_IN_FIRST_LANES { FIRST_LANES } else { LANES };
        if self.under_way.len() >= self.pacer.at_once() || is_render(open) && renders >= lanes {
            return Next::Busy;
        } else if let Some(wait) = self.pacer.wait(now) {
            return Next::Wait(wait);
        }
        self.pacer.started(now, self.job.delay_seconds());
        self.started += 1;
        let (id, task) = (TaskId(self.started), open.task.clone());
        self.under_way.extend(self.waiting.pop_front().map(|open| (id, open)));
        Next::Start(id, task)
    }

    pub fn answer(&mut self, id: TaskId, answer: Answer, now: f64) {
        let Some(open) = self.under_way.remove(&id) else { return };
        self.rendered += usize::from(matches!(answer, Answer::Rendered(_)));
        let was_slow = matches!(&answer, Answer::Rendered(rendering) if is_out_of_time(rendering));
        let (is_busy, is_error, retry_after) = match &answer {
            Answer::Fetched(Err(Failure::Stopped)) => return self.halt(Halt::Stopped),
            Answer::Rendered(Err(NotRendered::Interrupted)) => return self.halt(Halt::RendererLost),
            Answer::Fetched(Ok(response)) => {
                (response.is_busy(), response.status >= 500, response.retry_after_seconds)
            }
            Answer::Fetched(Err(failure)) => (false, *failure == Failure::TimedOut, None),
            Answer::Rendered(Ok(page)) => (page.met_busy_server(), page.status >= 500, None),
            Answer::Rendered(Err(_)) => (false, false, None),
        };
        if is_busy {
            let is_last = open.attempt == ATTEMPTS;
            let seconds = retry_after.unwrap_or(if is_last { 1 } else { 1 << (open.attempt - 1) });
            if seconds > WAIT_SECONDS {
                return self.halt(Halt::LongWait(seconds));
            }
            self.pacer.back_off(seconds, now);
            if !is_last {
                return self.waiting.push_back(Open { attempt: open.attempt + 1, ..open });
            }
        } else {
            self.pacer.answered(is_error || was_slow, now);
            if was_slow && Work::RETRIES_SLOW_PAGES && open.attempt == 1 {
                return self.waiting.push_back(Open { attempt: 2, ..open });
            }
        }
        self.job.take_answer(open.ticket, answer);
    }

    /// Starts nothing more. The first reason stands.
    pub fn halt(&mut self, halt: Halt) {
        self.halt.get_or_insert(halt);
    }
}

//! The DevTools protocol on a pipe: JSON messages, each ended by a zero byte.

use std::io::{BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, mpsc};

use foldhash::{HashMap, HashSet};
use serde::Deserialize;
use serde_json::{Value, json};

use super::locked;

/// The browser has gone.
pub(super) struct Lost;

/// A reply, or an event.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Message {
    pub id: Option<u64>,
    pub method: String,
    pub params: Value,
    /// Null where the command failed.
    pub result: Value,
    session_id: Option<String>,
}

/// Who waits for what.
#[derive(Default)]
struct Listeners {
    by_command: HashMap<u64, mpsc::Sender<Message>>,
    by_session: HashMap<String, mpsc::Sender<Message>>,
}

pub(super) struct Pipe {
    commands: Mutex<PipeWriter>,
    last_id: AtomicU64,
    /// `None` once the browser has gone.
    listeners: Mutex<Option<Listeners>>,
    /// The top frame of each lane.
    pub top_frames: Mutex<HashSet<String>>,
}

impl Pipe {
    pub fn new(commands: PipeWriter) -> Self {
        let listeners = Mutex::new(Some(Listeners::default()));
        Self {
            commands: Mutex::new(commands),
            last_id: AtomicU64::new(0),
            listeners,
            top_frames: Mutex::default(),
        }
    }

    /// Sends a command whose reply does not matter.
    pub fn tell(&self, session: Option<&str>, method: &str, params: Value) {
        self.write(self.last_id.fetch_add(1, Ordering::Relaxed) + 1, session, method, params);
    }

    /// Gives the id that the reply will have.
    pub fn ask(
        &self,
        session: Option<&str>,
        method: &str,
        params: Value,
        reply_to: &mpsc::Sender<Message>,
    ) -> Result<u64, Lost> {
        let id = self.last_id.fetch_add(1, Ordering::Relaxed) + 1;
        locked(&self.listeners).as_mut().ok_or(Lost)?.by_command.insert(id, reply_to.clone());
        self.write(id, session, method, params);
        Ok(id)
    }

    pub fn is_lost(&self) -> bool {
        locked(&self.listeners).is_none()
    }

    pub fn send_events(&self, session: &str, to: Option<&mpsc::Sender<Message>>) {
        if let Some(Listeners { by_session, .. }) = &mut *locked(&self.listeners) {
            match to {
                Some(to) => by_session.insert(session.into(), to.clone()),
                None => by_session.remove(session),
            };
        }
    }

    fn write(&self, id: u64, session: Option<&str>, method: &str, params: Value) {
        let mut command = json!({ "id": id, "method": method, "params": params });
        if let Some(session) = session {
            command["sessionId"] = session.into();
        }
        // If the browser has gone, `listen` finds out.
        let _ = locked(&self.commands).write_all(format!("{command}\0").as_bytes());
    }

    /// Hands out messages until the browser has gone. `on_paused` gets each request that waits for leave.
    pub fn listen(&self, replies: PipeReader, on_paused: impl Fn(&Self, &Value)) {
        for bytes in BufReader::with_capacity(1 << 16, replies).split(0).map_while(Result::ok) {
            let Ok(message) = serde_json::from_slice::<Message>(&bytes) else { continue };
            if message.method == "Fetch.requestPaused" {
                on_paused(self, &message.params);
            } else if let Some(Listeners { by_command, by_session }) = &mut *locked(&self.listeners) {
                let listener = match (message.id, &message.session_id) {
                    (Some(id), _) => by_command.remove(&id),
                    (None, session) => session.as_ref().and_then(|session| by_session.get(session)).cloned(),
                };
                if let Some(listener) = listener {
                    // Its lane may have given up.
                    let _ = listener.send(message);
                }
            }
        }
        // An empty message wakes each one that waits.
        let Listeners { by_command, by_session } = locked(&self.listeners).take().unwrap_or_default();
        by_command
            .into_values()
            .chain(by_session.into_values())
            .for_each(|to| drop(to.send(Message::default())));
    }
}

//! One tab with a cache, cookies and storage of its own, which renders one page after another.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use foldhash::HashMap;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use url::Url;

use super::locked;
use super::pipe::{Lost, Message, Pipe};
use crate::cli::driver::options::SiteAccess;
use crate::engine::limits::RENDER_SECONDS;
use crate::engine::rendering::{NotRendered, RenderedPage, Rendering};
use crate::engine::watch::{Activity, Move, OpenRequest, Orders};
use crate::limits::PAGE_BYTES;

/// Built from `extension/in-page`, and committed so that `cargo install` needs no Node.
const MONITOR: &str = include_str!("../scripts/terminal-monitor.js");
const READER: &str = include_str!("../scripts/terminal-reader.js");

const STARTING_TIME: Duration = Duration::from_secs(60);
/// Past the watch's own limit, to read a page that never settled.
const READING_TIME: Duration = Duration::from_secs(5);
/// The pause between looks while no document answers.
const NEXT_DOCUMENT_TIME: Duration = Duration::from_millis(15);

pub(super) struct Lane {
    pipe: Arc<Pipe>,
    context: Value,
    frame: String,
    session: Option<String>,
    inbox: (mpsc::Sender<Message>, mpsc::Receiver<Message>),
    deadline: Instant,
    /// The reader's world in the document that is shown.
    world: Option<Value>,
    /// Scripts and style sheets under way. No script in the page can tell of an `import()`.
    loading: HashMap<String, (String, Instant)>,
    /// How many the current address has gone through.
    documents: u32,
    has_failed: bool,
}

impl Lane {
    pub fn open(pipe: &Arc<Pipe>, access: &SiteAccess) -> Result<Self, NotRendered> {
        let mut lane = Self {
            pipe: Arc::clone(pipe),
            context: Value::Null,
            frame: String::new(),
            session: None,
            inbox: mpsc::channel(),
            deadline: Instant::now() + STARTING_TIME,
            world: None,
            loading: HashMap::default(),
            documents: 0,
            has_failed: false,
        };
        lane.attach(access).map_err(|_| Lost)?;
        Ok(lane)
    }

    fn attach(&mut self, access: &SiteAccess) -> Result<(), NotRendered> {
        self.context = self.call("Target.createBrowserContext", json!({}))?["browserContextId"].take();
        let downloads = json!({ "behavior": "deny", "browserContextId": self.context });
        self.pipe.tell(None, "Browser.setDownloadBehavior", downloads);
        let tab = json!({ "url": "about:blank", "browserContextId": self.context });
        self.frame = self.call("Target.createTarget", tab)?["targetId"].as_str().ok_or(Lost)?.into();
        locked(&self.pipe.top_frames).insert(self.frame.clone());
        // A page that cannot be seen is not painted, which takes more time than running it.
        let window =
            self.call("Browser.getWindowForTarget", json!({ "targetId": self.frame }))?["windowId"].take();
        self.tell(
            "Browser.setWindowBounds",
            json!({ "windowId": window, "bounds": { "windowState": "minimized" } }),
        );
        let attached =
            self.call("Target.attachToTarget", json!({ "targetId": self.frame, "flatten": true }))?;
        let session = self.session.insert(attached["sessionId"].as_str().ok_or(Lost)?.into());
        self.pipe.send_events(session, Some(&self.inbox.0));
        // A window's own size may not reach the page before it is minimized, and a narrow page shows less.
        let size = json!({ "width": 1280, "height": 800, "deviceScaleFactor": 0, "mobile": false });
        self.tell("Emulation.setDeviceMetricsOverride", size);
        self.tell("Page.enable", json!({}));
        self.tell("Network.enable", json!({ "maxTotalBufferSize": 0, "maxResourceBufferSize": 0 }));
        self.reset_cookies(access)?;
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": MONITOR })).map(drop)
    }

    pub fn render(
        &mut self,
        url: &Url,
        click: Option<String>,
        access: &SiteAccess,
        keeps_copy: bool,
    ) -> Rendering {
        let started = Instant::now();
        let now = || started.elapsed().as_secs_f64() * 1000.0;
        self.deadline = started + Duration::from_secs(RENDER_SECONDS.into()) + READING_TIME;
        self.documents = 0;
        let navigation = self.call("Page.navigate", json!({ "url": url.as_str() }))?;
        if navigation.get("errorText").is_some() {
            return Err(NotRendered::NotLoaded);
        }
        self.world = None;
        let (mut watch, mut activity) = (access.rules.watch(click, now()), None);
        loop {
            match watch.next(activity, self.documents, now()) {
                Move::Look { after_ms, orders } => activity = self.look(after_ms, &orders)?,
                Move::GiveUp { why } => return Err(why),
                Move::Read => break,
            }
        }
        let page: RenderedPage =
            self.run(&format!("reader.read({keeps_copy})"))?.ok_or(NotRendered::NotLoaded)?;
        self.reset_cookies(access)?;
        watch.finish(page)
    }

    fn look(&mut self, after_ms: u32, orders: &Orders) -> Result<Option<Activity>, NotRendered> {
        let activity = self.run::<Activity>(&format!("reader.look({after_ms}, {})", json!(orders)))?;
        if activity.is_none() {
            let wake = Instant::now() + NEXT_DOCUMENT_TIME;
            while self.receive(wake)?.is_some() {}
        }
        let loading = self.loading.values().map(|(url, started)| OpenRequest {
            url: url.clone(),
            age_ms: started.elapsed().as_secs_f64() * 1000.0,
            repeats: 0,
            is_navigation: false,
        });
        match activity {
            _ if self.has_failed => Err(NotRendered::NotLoaded),
            Some(mut activity) => {
                activity.requests.extend(loading);
                Ok(Some(activity))
            }
            None => Ok(None),
        }
    }

    /// Gives nothing where the document has gone, or has no monitor yet.
    fn run<Reply: DeserializeOwned>(&mut self, code: &str) -> Result<Option<Reply>, NotRendered> {
        let (world, expression) = match self.world.clone() {
            Some(world) => (world, code.into()),
            None => {
                let made = json!({ "frameId": self.frame, "worldName": "unbang" });
                let world = self.call("Page.createIsolatedWorld", made)?["executionContextId"].take();
                (world, format!("{READER};var reader = reader ?? unbang.start({PAGE_BYTES});{code}"))
            }
        };
        let evaluation = json!({ "expression": expression, "contextId": world, "awaitPromise": true });
        let result = self.call("Runtime.evaluate", evaluation)?;
        let reply = result["result"]["value"].as_str().and_then(|text| serde_json::from_str(text).ok());
        self.world = reply.is_some().then_some(world);
        Ok(reply)
    }

    /// Leaves the user's cookies alone in the jar.
    fn reset_cookies(&mut self, access: &SiteAccess) -> Result<(), NotRendered> {
        self.call("Network.clearBrowserCookies", json!({}))?;
        let url = access.site.origin().ascii_serialization();
        let cookies =
            access.cookies.iter().map(|(name, value)| json!({ "name": name, "value": value, "url": url }));
        if !access.cookies.is_empty() {
            self.call("Network.setCookies", json!({ "cookies": cookies.collect::<Vec<_>>() }))?;
        }
        Ok(())
    }

    fn tell(&self, method: &str, params: Value) {
        self.pipe.tell(self.session.as_deref(), method, params);
    }

    fn call(&mut self, method: &str, params: Value) -> Result<Value, NotRendered> {
        let id = self.pipe.ask(self.session.as_deref(), method, params, &self.inbox.0)?;
        loop {
            let message = self.receive(self.deadline)?.ok_or(NotRendered::TimedOut)?;
            if message.id == Some(id) {
                return Ok(message.result);
            }
        }
    }

    /// Gives nothing once the time has come.
    fn receive(&mut self, until: Instant) -> Result<Option<Message>, Lost> {
        let message = until
            .checked_duration_since(Instant::now())
            .and_then(|wait| self.inbox.1.recv_timeout(wait).ok());
        message.iter().for_each(|message| self.note(&message.method, &message.params));
        if self.pipe.is_lost() { Err(Lost) } else { Ok(message) }
    }

    /// A worker's script has no loader, and its end is not reported here.
    fn is_awaited(&self, request: &Value) -> bool {
        (request["type"] == "Script" || request["type"] == "Stylesheet")
            && request["loaderId"] != ""
            && request["frameId"] == self.frame
    }

    fn note(&mut self, event: &str, details: &Value) {
        let request = details["requestId"].as_str().unwrap_or_default();
        match event {
            "Network.requestWillBeSent" if self.is_awaited(details) => {
                let url = details["request"]["url"].as_str().unwrap_or_default();
                self.loading.insert(request.into(), (url.into(), Instant::now()));
            }
            "Network.loadingFinished" | "Network.loadingFailed" => drop(self.loading.remove(request)),
            "Page.frameNavigated" if details["frame"]["id"] == self.frame => {
                self.loading.clear();
                self.documents += 1;
                self.has_failed = details["frame"].get("unreachableUrl").is_some();
            }
            "Page.javascriptDialogOpening" => {
                self.tell("Page.handleJavaScriptDialog", json!({ "accept": true }))
            }
            "Inspector.targetCrashed" => self.has_failed = true,
            _ => {}
        }
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        self.pipe.send_events(self.session.as_deref().unwrap_or_default(), None);
        self.pipe.tell(None, "Target.disposeBrowserContext", json!({ "browserContextId": self.context }));
    }
}

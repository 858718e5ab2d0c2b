//! A driver with no browser and no network, and a clock of its own.
#![allow(dead_code, reason = "each test program uses its own few")]

use unbang::Url;
use unbang::address::from_path;
use unbang::engine::content::{Content, ShownLink};
use unbang::engine::rendering::{DataRequest, MainArea, NotRendered, RenderedPage, Rendering, RequestEnd};
use unbang::engine::response::Response;
use unbang::engine::{Answer, Engine, Halt, Job, Next, Task};
use unbang::html::{Html, visible_text};
use unbang::page::tab::{LiveDocument, Snapshot};

pub const ORIGIN: &str = "https://example.com";

/// What an address gives, fetched or rendered.
#[derive(Clone, Default)]
pub struct Reply {
    pub status: u16,
    pub html: String,
    /// Where a redirect or a script leads.
    pub ends_at: Option<String>,
    pub requests: Vec<DataRequest>,
    /// HTML, unless this says otherwise.
    pub media_type: Option<&'static str>,
    pub robots_tag: &'static str,
    /// What the HTML does not tell a fake: its links are filled in from that.
    pub content: Content,
    /// What links resolve against, in place of the page's address.
    pub base: Option<&'static str>,
    pub never_settles: bool,
    pub loops: bool,
}

pub fn page(html: impl Into<String>) -> Reply {
    Reply { status: 200, html: html.into(), ..Reply::default() }
}

pub fn status(status: u16) -> Reply {
    Reply { status, ..Reply::default() }
}

pub fn anchors<Href: std::fmt::Display>(hrefs: impl IntoIterator<Item = Href>) -> String {
    hrefs.into_iter().map(|href| format!("<a href=\"{href}\">x</a> ")).collect()
}

pub fn links<Href: std::fmt::Display>(hrefs: impl IntoIterator<Item = Href>) -> Reply {
    page(anchors(hrefs) + "\nSome words")
}

impl Reply {
    pub fn at(self, address: &str) -> Self {
        Self { ends_at: Some(address.into()), ..self }
    }

    pub fn asking(mut self, method: &str, address: &str, end: RequestEnd) -> Self {
        self.requests.push(DataRequest { method: method.into(), url: format!("{ORIGIN}{address}"), end });
        self
    }
}

/// Takes an address from its path on, and whether it is being rendered.
pub type Site<'a> = &'a dyn Fn(&str, bool) -> Reply;

/// Takes a page's address and the address of one of its links, and gives what a click there leads to.
pub type Clicks<'a> = &'a dyn Fn(&str, &str) -> Reply;

pub struct Fake<'a> {
    pub site: Site<'a>,
    pub clicks: Option<Clicks<'a>>,
    /// Picks which open task is answered next.
    pub order: &'a [usize],
    /// The run stops after this many answers.
    pub most: usize,
    /// Each address asked for, with the time.
    pub asked: Vec<(String, f64)>,
    pub most_at_once: usize,
}

impl<'a> Fake<'a> {
    pub fn new(site: Site<'a>) -> Self {
        Self { site, clicks: None, order: &[0], most: usize::MAX, asked: Vec::new(), most_at_once: 0 }
    }

    pub fn drive<Work: Job>(&mut self, engine: &mut Engine<Work>) -> Option<Halt> {
        let (mut open, mut now, mut answered) = (Vec::new(), 0.0, 0);
        while answered < self.most {
            match engine.next(now) {
                Next::Start(id, task) => {
                    let (Task::Fetch { url, .. } | Task::Render { url, .. }) = &task;
                    self.asked.push((from_path(url.as_str()).into(), now));
                    open.push((id, task));
                    self.most_at_once = self.most_at_once.max(open.len());
                }
                Next::Wait(milliseconds) if open.is_empty() => now += f64::from(milliseconds),
                Next::Wait(_) | Next::Busy => {
                    let (id, task) = open.remove(self.order[answered % self.order.len()] % open.len());
                    answered += 1;
                    engine.answer(id, self.answer(&task), now);
                }
                Next::Halted(halt) => return Some(halt),
                Next::Finished => return None,
            }
        }
        Some(Halt::Stopped)
    }

    fn answer(&self, task: &Task) -> Answer {
        let (Task::Fetch { url, .. } | Task::Render { url, .. }) = task;
        let is_rendered = matches!(task, Task::Render { .. });
        let reply = (self.site)(from_path(url.as_str()), is_rendered);
        let end = reply.ends_at.as_ref().map_or(url.clone(), |end| url.join(end).unwrap());
        if let Task::Render { click, .. } = task {
            return Answer::Rendered(self.render(&end, reply, click.as_deref()));
        }
        Answer::Fetched(match end.origin() == url.origin() {
            true => Ok(Response {
                redirected: end != *url,
                url: end.into(),
                status: reply.status,
                content_type: reply.media_type.unwrap_or("text/html").into(),
                robots_tag: reply.robots_tag.into(),
                body: reply.html.into(),
                ..Response::default()
            }),
            false => Err(unbang::engine::response::Failure::OffSite),
        })
    }

    fn render(&self, url: &Url, reply: Reply, click: Option<&str>) -> Rendering {
        if reply.never_settles {
            return Err(NotRendered::TimedOut);
        } else if reply.loops {
            return Err(NotRendered::Loops);
        }
        let page = rendered(url, reply);
        let Some((href, clicks)) = click.zip(self.clicks) else { return Ok(Box::new(page)) };
        let link = page.content.links.iter().find(|link| link.href == href).ok_or(NotRendered::NoSuchLink)?;
        let reply = clicks(from_path(url.as_str()), from_path(&link.url));
        let end = url.join(reply.ends_at.as_ref().unwrap_or(&link.url)).unwrap();
        if end.origin() == url.origin() {
            Ok(Box::new(rendered(&end, reply)))
        } else {
            Err(NotRendered::NotLoaded)
        }
    }
}

/// Each line of the HTML is a line of the text.
pub fn rendered(url: &Url, Reply { status, html, requests, content, base, .. }: Reply) -> RenderedPage {
    let base = base.map_or(url.clone(), |base| url.join(base).unwrap());
    let parsed = Html::live(html.as_bytes()).unwrap();
    let links = parsed.outline.anchors.iter().map(|anchor| {
        let href = parsed.value(&anchor.href).into_owned();
        ShownLink {
            text: parsed.label(anchor),
            url: base.join(&href).unwrap().into(),
            href,
            target: String::new(),
        }
    });
    let content = Content { links: links.collect(), ..content };
    let (url, title) = (url.to_string(), parsed.title());
    let text = html.lines().map(visible_text).collect::<Vec<_>>().join("\n");
    let asks_for_password = html.contains("type=password");
    let mount = html.split_once("<main>").and_then(|(_, rest)| rest.split("</main>").next());
    let main = MainArea {
        is_mount: mount.is_some(),
        text: mount.map_or(text.clone(), visible_text),
        has_media: false,
    };
    let has_thrown = html.contains("<!-- throws -->");
    let document =
        LiveDocument { url: url.clone(), base: base.into(), charset: "utf-8".into(), html: html.into() };
    let snapshot = Snapshot { url, documents: vec![document], foreign_frames: 0, too_large: false };
    RenderedPage {
        snapshot,
        status,
        title,
        text,
        content,
        requests,
        main,
        has_thrown,
        asks_for_password,
        copy: None,
        timed_out: false,
    }
}

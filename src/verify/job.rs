//! What Verify asks for, one route after another.

use foldhash::HashMap;

use super::{Evidence, Rivals, RouteResult, Seen, Sight, Verification, old_address, plan};
use crate::engine::fingerprint::Fingerprint;
use crate::engine::pace::Pace;
use crate::engine::response::{Body, Failure, Fetched};
use crate::engine::{Answer, Engine, Halt, Job, Task};
use crate::map::{RouteMap, Row};

pub struct Verify {
    map: RouteMap,
    plan: Vec<(Row, Option<&'static str>)>,
    walked: HashMap<String, Fingerprint>,
    results: Vec<RouteResult>,
    is_waiting: bool,
    /// Of the route being checked.
    fetched: Option<Fetched>,
    seen: Vec<Sight>,
    /// With the page that they are for.
    rivals: Option<(String, Rivals)>,
}

impl Verify {
    pub fn start(map: RouteMap) -> Engine<Self> {
        let plan = plan(&map).into_iter().map(|(row, obstacle)| (row.clone(), obstacle)).collect();
        let (walked, results, is_waiting, fetched, seen, rivals) = Default::default();
        Engine::new(Self { map, plan, walked, results, is_waiting, fetched, seen, rivals }, Pace::default())
    }

    pub fn expect(&mut self, old: &str, screen: Fingerprint) {
        self.walked.extend(self.map.key_for(old).map(|key| (key, screen)));
    }

    pub fn progress(&self) -> [usize; 2] {
        [self.results.len(), self.plan.len()]
    }

    pub fn verification(&self) -> Verification {
        let left = self.plan[self.results.len()..].iter();
        let left =
            left.map(|(row, why)| RouteResult::unchecked(row, why.unwrap_or(&Failure::Stopped.to_string())));
        Verification::new(&self.map, self.results.iter().cloned().chain(left).collect())
    }
}

impl Job for Verify {
    type Ticket = ();

    fn next_task(&mut self) -> Result<Option<((), Task)>, Halt> {
        while let Some((row, obstacle)) = self.plan.get(self.results.len()).filter(|_| !self.is_waiting) {
            if let Some(why) = obstacle {
                self.results.push(RouteResult::unchecked(row, why));
                continue;
            }
            let root = self.map.root().as_str();
            let home = if row.target().starts_with('/') { root } else { row.page() };
            let mut wanted = vec![row.path.clone(), old_address(row)];
            if self.rivals.as_ref().is_none_or(|(page, _)| page != home) {
                wanted.extend([home.into(), format!("{root}{}", Rivals::MADE_UP), home.into()]);
            }
            let task = match (&self.fetched, wanted.get(self.seen.len())) {
                (None, _) => Task::Fetch {
                    url: self.map.address(&row.path),
                    body: Body::Html(crate::limits::PAGE_BYTES),
                },
                (_, Some(path)) => Task::Render { url: self.map.address(path), click: None },
                (Some(answer), None) => {
                    if let [_, _, first, made_up, again] = &*self.seen {
                        let rivals = Rivals {
                            home: first.clone(),
                            home_again: again.clone(),
                            made_up: made_up.clone(),
                        };
                        self.rivals = Some((home.into(), rivals));
                    }
                    let (real, old, walked) = (&self.seen[0], &self.seen[1], self.walked.get(&row.key));
                    self.results.extend(self.rivals.as_ref().map(|(_, rivals)| {
                        RouteResult::judge(&Evidence {
                            map: &self.map,
                            row,
                            answer,
                            real,
                            old,
                            rivals,
                            walked,
                        })
                    }));
                    (self.fetched, self.seen) = Default::default();
                    continue;
                }
            };
            self.is_waiting = true;
            return Ok(Some(((), task)));
        }
        Ok(None)
    }

    fn take_answer(&mut self, (): (), answer: Answer) {
        self.is_waiting = false;
        match answer {
            Answer::Fetched(fetched) => self.fetched = Some(fetched),
            Answer::Rendered(rendering) => self.seen.push(Seen::of(rendering, &self.map, &self.map.lookup())),
        }
    }
}

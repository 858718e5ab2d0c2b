use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::address::parse_address;
use crate::kit::SERVERS;
use crate::kit::risks::Survey;
use crate::map::{Editor, MapSources, MapView, RouteMap, RowView, Table, Typing, limits};
use crate::report::Page;
use crate::routers::{ROUTERS, Router, Running};
use crate::wasm::audit::SiteAudit;
use crate::wasm::{JsResult, from_js_as_json, to_js};
use crate::wording::name_of;

#[derive(Deserialize, Tsify)]
pub struct OpenTab {
    url: String,
    /// As the user set it in the popup.
    #[tsify(optional)]
    root: Option<String>,
    /// Absent where the tab could not be read.
    #[tsify(optional)]
    page: Option<Page>,
    /// What the page's own world said of its router.
    running: String,
}

#[wasm_bindgen]
pub struct MapEditor {
    pub(super) editor: Editor,
    /// Shared with the GETs that are under way.
    pub(super) survey: Rc<RefCell<Survey>>,
    clashes: Vec<Option<usize>>,
}

impl MapEditor {
    pub(super) fn map(&self) -> &RouteMap {
        self.editor.map()
    }

    fn table(&self) -> Table<'_> {
        Table { map: self.map(), clashes: &self.clashes }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FixChoices {
    /// Each one's name and title.
    routers: Vec<(String, &'static str)>,
    servers: Vec<(String, &'static str)>,
    map_bytes: usize,
}

#[wasm_bindgen(js_name = fixChoices)]
pub fn fix_choices() -> JsResult<FixChoices> {
    to_js(&FixChoices {
        routers: ROUTERS.iter().map(|known| (name_of(known.router), known.title)).collect(),
        servers: SERVERS.iter().map(|(server, title)| (name_of(server), *title)).collect(),
        map_bytes: limits::MAP_BYTES,
    })
}

#[wasm_bindgen]
impl MapEditor {
    #[wasm_bindgen(constructor)]
    pub fn new(tab: Ts<OpenTab>) -> Result<Self, JsError> {
        let OpenTab { url, root, page, running } = from_js_as_json(tab)?;
        let sources = MapSources::of_tab(parse_address(&url)?, root, page, Running::read(&running));
        Ok(Self { editor: Editor::new(sources)?, survey: Rc::default(), clashes: Vec::new() })
    }

    #[wasm_bindgen(js_name = setAudit)]
    pub fn set_audit(&mut self, audit: &SiteAudit) {
        self.editor.set_audit(&audit.audit());
        self.survey.borrow_mut().set_audit(&audit.audit());
    }

    pub fn restore(&mut self, draft: &str) -> Result<(), JsError> {
        Ok(self.editor.restore(draft)?)
    }

    pub fn fill(&mut self) -> Result<(), JsError> {
        Ok(self.editor.fill()?)
    }

    #[wasm_bindgen(js_name = startOver)]
    pub fn start_over(&mut self) -> Result<(), JsError> {
        Ok(self.editor.start_over()?)
    }

    pub fn load(&mut self, file: &[u8]) -> Result<(), JsError> {
        Ok(self.editor.load(file)?)
    }

    #[wasm_bindgen(js_name = bringBack)]
    pub fn bring_back(&mut self) {
        self.editor.bring_back();
    }

    pub fn draft(&self) -> Option<String> {
        self.editor.draft()
    }

    pub fn save(&self, as_csv: bool) -> Result<String, JsError> {
        self.map().check_paths()?;
        Ok(if as_csv { self.map().to_csv() } else { self.map().to_json() })
    }

    #[wasm_bindgen(js_name = setRoot)]
    pub fn set_root(&mut self, root: &str) -> Result<(), JsError> {
        Ok(self.editor.map_mut().set_root(root)?)
    }

    #[wasm_bindgen(js_name = setRouter)]
    pub fn set_router(&mut self, name: &str) {
        self.editor.map_mut().router = Router::named(name);
    }

    #[wasm_bindgen(js_name = setServer)]
    pub fn set_server(&mut self, name: String) {
        self.editor.server = Some(name);
    }

    pub fn add(&mut self, old: &str, path: &str) -> Result<(), JsError> {
        Ok(self.editor.add(old, path)?)
    }

    pub fn delete(&mut self, index: usize) {
        self.editor.delete(index);
    }

    #[wasm_bindgen(js_name = typePath)]
    pub fn type_path(&mut self, index: usize, path: String) {
        self.editor.set_typing(Some(Typing::Path(index, path)));
    }

    #[wasm_bindgen(js_name = typeRoot)]
    pub fn type_root(&mut self, root: String) {
        self.editor.set_typing(Some(Typing::Root(root)));
    }

    #[wasm_bindgen(js_name = tryPath)]
    pub fn try_path(&self, index: usize, path: &str) -> Option<String> {
        self.map().try_path(index, path)
    }

    #[wasm_bindgen(js_name = setPath)]
    pub fn set_path(&mut self, index: usize, path: &str) {
        self.editor.map_mut().set_path(index, path);
    }

    #[wasm_bindgen(js_name = leaveOut)]
    pub fn leave_out(&mut self, index: usize, left_out: bool) {
        self.editor.map_mut().leave_out(index, left_out);
    }

    /// Call it after each change, before `matching` and `row`.
    pub fn view(&mut self) -> JsResult<MapView> {
        self.clashes = self.map().clashes();
        to_js(&self.editor.view(&self.clashes))
    }

    pub fn matching(&self, text: &str, only_problems: bool) -> Vec<u32> {
        self.table().matching(text, only_problems)
    }

    pub fn row(&self, index: usize) -> JsResult<RowView> {
        to_js(&self.table().row(index).ok_or_else(|| JsError::new("The map has no such row."))?)
    }
}

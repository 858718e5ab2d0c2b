//! What a page shows of the app behind it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Result;
use crate::audit::Document;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
pub struct App {
    /// The `src` of each external script.
    pub scripts: Vec<String>,
}

impl App {
    pub(crate) fn of(documents: &mut [Document<'_>]) -> Result<Option<Self>> {
        let Some(first) = documents.first() else { return Ok(None) };
        Ok(Some(Self { scripts: first.html.details()?.scripts.clone() }))
    }
}

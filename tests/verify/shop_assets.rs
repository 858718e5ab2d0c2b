//! The scripts, style sheets and images of the shop's screens.

use unbang::engine::content::{Asset, AssetKind};

use crate::shop::{Change, Shop};

impl Shop {
    pub fn assets(&self, route: &str, path: &str) -> Vec<Asset> {
        let asset = |kind, path: &str, has_failed| Asset {
            kind,
            written: String::new(),
            url: format!("{}{path}", self.origin),
            has_failed,
        };
        let (build, is_deep) = (
            if self.has(Change::RebuiltFiles) { "9f8e7d6c" } else { "1a2b3c4d" },
            path.starts_with("/products/"),
        );
        let mut assets = vec![match is_deep && self.has(Change::RelativeScript) {
            true => asset(AssetKind::Script, "/products/app.js", true),
            false => asset(AssetKind::Script, &format!("/app.{build}.js"), false),
        }];
        assets.push(asset(AssetKind::Image, &format!("/logo-{build}.png"), false));
        assets.extend(
            (!self.has(Change::BrokenImageRemoved))
                .then(|| asset(AssetKind::Image, "/always-missing.png", true)),
        );
        assets.extend(
            (route == "/about" || self.has(Change::MissingFontSeen))
                .then(|| asset(AssetKind::Other, "/missing.woff2", true)),
        );
        assets.extend(self.lacks_a_script.then(|| asset(AssetKind::Script, "/counter.js", true)));
        assets.extend(
            (!self.has(Change::StyleLost) && !self.has(Change::StylesInlined))
                .then(|| asset(AssetKind::Style, &format!("/app.{build}.css"), false)),
        );
        assets.extend(route.strip_prefix("/products/").and_then(|id| match self.change {
            Some(Change::ImageLost) => None,
            Some(change @ (Change::RelativeImage | Change::RelativeLazyImage)) => Some(asset(
                AssetKind::Image,
                &format!("/products/img/{id}.png"),
                change == Change::RelativeImage,
            )),
            _ => Some(asset(AssetKind::Image, &format!("/img/{id}.png"), false)),
        }));
        if route == "/about" {
            let cooks = if self.has(Change::NamesakeImageLost) { 1 } else { 2 };
            assets.extend(
                (0..cooks).map(|cook| asset(AssetKind::Image, &format!("/cooks/{cook}/photo.jpg"), false)),
            );
        }
        assets
    }
}

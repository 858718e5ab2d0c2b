//! The addresses in a sitemap: XML, an index of other sitemaps, or plain text.

use std::borrow::Cow;

use encoding_rs::Encoding;
use quick_xml::Reader;
use quick_xml::events::Event;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Sitemap {
    pub pages: Vec<String>,
    pub sitemaps: Vec<String>,
    /// The XML breaks off or is malformed after these addresses.
    pub is_damaged: bool,
}

/// Takes the unpacked bytes. Gives nothing for a file that is no sitemap, such as an app's shell.
pub fn parse(bytes: &[u8]) -> Option<Sitemap> {
    let text = decode(bytes);
    let text = text.trim_start();
    if text.starts_with('<') {
        return parse_xml(text);
    }
    let is_address = |line: &&str| line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("http"));
    let pages: Vec<_> = text.split(['\n', '\r']).map(str::trim).filter(is_address).map(Into::into).collect();
    (!pages.is_empty()).then(|| Sitemap { pages, ..Sitemap::default() })
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(100)]);
    let label = start.split_once("encoding=").and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
    // A declaration that reads as ASCII is not in UTF-16, whatever it says.
    match label.and_then(|label| Encoding::for_label(label.as_bytes())) {
        Some(encoding) => encoding.output_encoding().decode(bytes).0,
        None => crate::site::decode(bytes),
    }
}

fn parse_xml(text: &str) -> Option<Sitemap> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().check_end_names = false;
    let (mut is_index, mut depth) = (None, 0);
    let (mut addresses, mut address) = (Vec::new(), None::<String>);
    let is_damaged = loop {
        match (reader.read_event(), &mut address) {
            (Ok(Event::Start(tag)), _) => {
                let name = tag.local_name().into_inner().to_ascii_lowercase();
                depth += 1;
                match (depth, &*name) {
                    (1, "urlset" | "sitemapindex") => is_index = Some(name != "urlset"),
                    (1, _) => return None,
                    // An image's or a video's `loc` lies deeper.
                    (3, "loc") => address = Some(String::new()),
                    _ => {}
                }
            }
            (Ok(Event::Empty(_)), _) if depth == 0 => return Some(Sitemap::default()),
            (Ok(Event::End(_)), _) => {
                depth -= 1;
                addresses.extend(address.take().map(|address| address.trim().to_owned()));
            }
            (Ok(Event::Text(part)), Some(address)) => address.push_str(&part.into_inner()),
            (Ok(Event::CData(part)), Some(address)) => address.push_str(&part.into_inner()),
            (Ok(Event::GeneralRef(name)), Some(address)) => {
                address.push_str(&htmlize::unescape_attribute(format!("&{};", &*name)));
            }
            (Ok(Event::Eof), _) => break depth != 0,
            (Err(_), _) => break true,
            _ => {}
        }
    };
    let (pages, sitemaps) = if is_index? { (Vec::new(), addresses) } else { (addresses, Vec::new()) };
    Some(Sitemap { pages, sitemaps, is_damaged })
}

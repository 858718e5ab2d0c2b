//! Serves a built site on loopback, as a plain static host would.

use std::fs::File;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::thread;

use percent_encoding::percent_decode_str;
use tiny_http::{Header, Request, Response, ResponseBox, Server};
use url::Url;

use crate::address::Root;
use crate::cli::CommandResult;

/// Tried first, so that two audits of one folder name the same addresses.
const USUAL_PORT: u16 = 8642;
const THREADS: usize = 4;

/// Gives the address of the folder, which is served at `root` until the program ends.
pub fn serve(folder: &Path, root: Option<&str>) -> CommandResult<Url> {
    let server = Server::http(("127.0.0.1", USUAL_PORT)).or_else(|_| Server::http(("127.0.0.1", 0)))?;
    let top = Url::parse(&format!("http://{}/", server.server_addr()))?;
    let site = top.join(Root::parse(root.unwrap_or("/"), &top)?.as_str())?;
    let (server, folder) = (Arc::new(server), folder.canonicalize()?);
    for _ in 0..THREADS {
        let (server, folder, site) = (Arc::clone(&server), folder.clone(), site.clone());
        thread::spawn(move || {
            for request in server.incoming_requests() {
                let response = answer(&request, &folder, &site);
                // The browser may have gone on to another page.
                let _ = request.respond(response);
            }
        });
    }
    Ok(site)
}

fn answer(request: &Request, folder: &Path, site: &Url) -> ResponseBox {
    let (path, query) = request.url().split_at(request.url().find('?').unwrap_or(request.url().len()));
    let found = file_at(path, folder, site);
    if found.as_ref().is_some_and(|found| found.is_dir()) && !path.ends_with('/') {
        return with_header(Response::empty(301).boxed(), "Location", &format!("{path}/{query}"));
    }
    let candidates = found.into_iter().flat_map(|found| {
        [found.join("index.html"), found.join("index.htm"), found.with_added_extension("html"), found]
    });
    let mut files = candidates
        .filter(|file| file.is_file())
        .map(|file| (file, 200))
        .chain([(folder.join("404.html"), 404)]);
    files.find_map(|(file, status)| send(&file, status)).unwrap_or_else(|| Response::empty(404).boxed())
}

/// None for a path that climbs out of the folder, or into a hidden one.
fn file_at(path: &str, folder: &Path, site: &Url) -> Option<PathBuf> {
    let rest = path.strip_prefix(site.path()).or((path == site.path().trim_end_matches('/')).then_some(""))?;
    let rest = PathBuf::from(&*percent_decode_str(rest).decode_utf8().ok()?);
    let is_served = |part| matches!(part, Component::Normal(name) if name == ".well-known" || !name.as_encoded_bytes().starts_with(b"."));
    rest.components().all(is_served).then(|| folder.join(&rest))
}

fn send(file: &Path, status: u16) -> Option<ResponseBox> {
    let response = Response::from_file(File::open(file).ok()?).with_status_code(status).boxed();
    let response = with_header(response, "Cache-Control", "max-age=3600");
    Some(with_header(response, "Content-Type", mime_guess::from_path(file).first_or_octet_stream().as_ref()))
}

fn with_header(response: ResponseBox, name: &str, value: &str) -> ResponseBox {
    Header::from_bytes(name, value).into_iter().fold(response, Response::with_header)
}

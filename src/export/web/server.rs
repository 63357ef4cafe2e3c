//! Serves a web export from memory, to this computer alone.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, PoisonError};

use tiny_http::{Header, Request, Response};

use super::PAGE;

type Files = Arc<Mutex<BTreeMap<String, Vec<u8>>>>;

/// A server on a free port of the loopback address. It stops when it is dropped.
pub struct PreviewServer {
    server: Arc<tiny_http::Server>,
    address: SocketAddr,
    files: Files,
}

impl PreviewServer {
    pub fn start() -> std::io::Result<Self> {
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let address = listener.local_addr()?;
        let server =
            Arc::new(tiny_http::Server::from_listener(listener, None).map_err(std::io::Error::other)?);
        let files = Files::default();
        let (requests, served) = (server.clone(), files.clone());
        std::thread::spawn(move || {
            requests.incoming_requests().for_each(|request| answer(request, address, &served))
        });
        Ok(Self { server, address, files })
    }

    /// Replaces what is served. The address stays the same, so a page that is open can be reloaded.
    pub fn serve(&self, files: BTreeMap<String, Vec<u8>>) {
        *self.files.lock().unwrap_or_else(PoisonError::into_inner) = files;
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }
}

impl Drop for PreviewServer {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

fn answer(request: Request, address: SocketAddr, files: &Files) {
    // Another site could otherwise read the level, by pointing a name of its own at this address.
    let hosts = [address.to_string(), format!("localhost:{}", address.port())];
    let is_local =
        request.headers().iter().any(|own| own.field.equiv("Host") && hosts.contains(&own.value.to_string()));
    let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
    let name = if path.is_empty() { PAGE } else { path };
    let file = files.lock().unwrap_or_else(PoisonError::into_inner).get(name).cloned();
    let response = match file {
        Some(bytes) if is_local => {
            let kind = match name.rsplit('.').next() {
                Some("html") => "text/html; charset=utf-8",
                Some("js") => "text/javascript",
                Some("jpg") => "image/jpeg",
                _ => "application/octet-stream",
            };
            let headers = [("Content-Type", kind), ("Cache-Control", "no-store")];
            let headers = headers.into_iter().flat_map(|(name, value)| Header::from_bytes(name, value));
            headers.fold(Response::from_data(bytes).with_chunked_threshold(usize::MAX), Response::with_header)
        }
        _ => Response::from_data([]).with_status_code(if is_local { 404 } else { 403 }),
    };
    // The browser may have gone.
    _ = request.respond(response);
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use super::*;

    #[test]
    fn only_the_exports_files_are_served_and_only_under_the_loopback_address() {
        let server = PreviewServer::start().unwrap();
        let own = server.address.to_string();
        let get = |path: &str, host: &str| {
            let mut stream = std::net::TcpStream::connect(server.address).unwrap();
            write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
            let mut answer = String::new();
            stream.read_to_string(&mut answer).unwrap();
            (answer[9..12].to_owned(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
        };
        assert!(server.address.ip().is_loopback());
        for text in ["first", "second"] {
            server.serve(BTreeMap::from([(PAGE.into(), text.into())]));
            assert_eq!(get("/?again", &own), ("200".into(), text.into()));
        }
        assert_eq!(get("/Cargo.toml", &own), ("404".into(), String::new()));
        assert_eq!(get("/", "elsewhere.example"), ("403".into(), String::new()));
    }
}

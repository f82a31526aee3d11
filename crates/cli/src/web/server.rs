//! Serves the last build from memory, to this computer only.

use super::site::Site;
use anyhow::{Context, Result};
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// Cookies for `localhost` come from all its servers, and can be many.
const LONGEST_REQUEST: usize = 64 * 1024;

#[derive(Clone)]
struct Shown {
    site: Arc<Site>,
    /// Why the latest build failed. The site is then the last good one.
    error: Option<String>,
}

pub(super) struct Server {
    address: SocketAddr,
    shown: Arc<Mutex<Shown>>,
}

impl Server {
    pub(super) fn start(port: u16, site: Site) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot serve on port {port}; choose another with --port"))?;
        let shown = Arc::new(Mutex::new(Shown {
            site: Arc::new(site),
            error: Some("The first build has not finished.".into()),
        }));
        let server = Self {
            address: listener.local_addr()?,
            shown: shown.clone(),
        };
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                // A browser opens connections that it may never use, so each has a thread.
                let shown = shown.clone();
                std::thread::spawn(move || answer(stream, &shown));
            }
        });
        Ok(server)
    }

    pub(super) fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    pub(super) fn show(&self, build: Result<Site, String>) {
        let mut shown = self.shown.lock().expect("nothing panics with the lock");
        match build {
            Ok(site) => (shown.site, shown.error) = (Arc::new(site), None),
            Err(error) => shown.error = Some(error),
        }
    }
}

fn answer(mut stream: TcpStream, shown: &Mutex<Shown>) -> io::Result<()> {
    stream.set_read_timeout(Some(Duration::from_secs(60)))?;
    let (mut bytes, mut length) = (vec![0; LONGEST_REQUEST], 0);
    loop {
        match stream.read(&mut bytes[length..])? {
            0 => return Ok(()),
            more => length += more,
        }
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes[..length]) {
            Ok(httparse::Status::Partial) => {}
            Ok(httparse::Status::Complete(_)) => {
                let shown = shown.lock().expect("nothing panics with the lock").clone();
                return respond(&mut stream, &request, &shown);
            }
            Err(_) => return refuse(&mut stream, "400 Bad Request"),
        }
    }
}

fn respond(stream: &mut TcpStream, request: &httparse::Request, shown: &Shown) -> io::Result<()> {
    let host = (request.headers.iter()).find(|header| header.name.eq_ignore_ascii_case("host"));
    if !host.is_some_and(|host| is_this_computer(host.value)) {
        return refuse(stream, "403 Forbidden");
    }
    if !matches!(request.method, Some("GET" | "HEAD")) {
        return refuse(stream, "405 Method Not Allowed");
    }
    let address = request.path.and_then(|path| path.split('?').next());
    let name = match address.and_then(|path| path.strip_prefix('/')) {
        Some("") => "index.html",
        name => name.unwrap_or_default(),
    };
    let status;
    let body = match (name, shown.site.files.get(name)) {
        ("njin-status", _) => {
            let (version, error) = (&shown.site.version, &shown.error);
            status = serde_json::json!({"error": error, "version": version}).to_string();
            status.as_bytes()
        }
        (_, Some(bytes)) => bytes,
        (_, None) => return refuse(stream, "404 Not Found"),
    };
    write_head(stream, "200 OK", media_type(name), body.len())?;
    match request.method {
        Some("HEAD") => Ok(()),
        _ => stream.write_all(body),
    }
}

/// Any other name may be a site that has pointed its DNS here, to read the game.
fn is_this_computer(host: &[u8]) -> bool {
    let name = host.split(|&byte| byte == b':').next().unwrap_or_default();
    name == b"127.0.0.1" || name.eq_ignore_ascii_case(b"localhost")
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        Some("njin-status") => "application/json",
        _ => "application/octet-stream",
    }
}

fn refuse(stream: &mut TcpStream, status: &str) -> io::Result<()> {
    write_head(stream, status, "text/plain", 0)
}

fn write_head(stream: &mut TcpStream, status: &str, kind: &str, length: usize) -> io::Result<()> {
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\n\
         Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
         Cross-Origin-Resource-Policy: same-origin\r\nConnection: close\r\n\r\n"
    );
    stream.write_all(head.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(version: &str) -> Site {
        let files = [("index.html", "page"), ("game_bg.wasm", version)];
        Site {
            version: version.into(),
            files: files.map(|(name, text)| (name.into(), text.into())).into(),
        }
    }

    fn get(server: &Server, path: &str, host: &str) -> String {
        let (mut stream, mut reply) = (TcpStream::connect(server.address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }

    #[test]
    fn it_serves_the_build_uncached_and_nothing_else() {
        let server = Server::start(0, site("one")).unwrap();
        assert!(server.address.ip().is_loopback());
        let _idle = TcpStream::connect(server.address).unwrap();
        assert!(get(&server, "/", "localhost:8080").ends_with("\r\n\r\npage"));
        let wasm = get(&server, "/game_bg.wasm?v=one", "127.0.0.1:8080");
        assert!(wasm.contains("Content-Type: application/wasm\r\n") && wasm.contains("no-store"));
        for path in ["/Cargo.toml", "/../Cargo.toml", "*"] {
            assert!(get(&server, path, "localhost").starts_with("HTTP/1.1 404"));
        }
    }

    #[test]
    fn a_request_for_another_host_is_refused() {
        let server = Server::start(0, site("one")).unwrap();
        for host in ["game.example", "localhost.game.example:8080", ""] {
            assert!(get(&server, "/", host).starts_with("HTTP/1.1 403"));
        }
    }

    #[test]
    fn the_status_follows_the_builds() {
        let server = Server::start(0, site("one")).unwrap();
        let status = || get(&server, "/njin-status", "localhost");
        server.show(Err("no such name".into()));
        assert!(status().ends_with(r#"{"error":"no such name","version":"one"}"#));
        server.show(Ok(site("two")));
        assert!(status().ends_with(r#"{"error":null,"version":"two"}"#));
    }

    #[test]
    fn a_busy_port_is_an_error_that_names_the_option() {
        let first = Server::start(0, site("one")).unwrap();
        let second = Server::start(first.address.port(), site("one"));
        assert!(second.err().unwrap().to_string().contains("--port"));
    }
}

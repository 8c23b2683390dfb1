//! What a request gets.

use std::borrow::Cow;
use std::net::IpAddr;

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{
    CACHE_CONTROL, CONTENT_TYPE, ETAG, HOST, IF_NONE_MATCH, ORIGIN, UPGRADE, X_CONTENT_TYPE_OPTIONS,
};
use hyper::http::uri::Authority;
use hyper::{Method, Request, Response, StatusCode};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::Site;

/// Nobody can have a name under these pointed at somebody else's network.
const LOCAL_ENDINGS: [&str; 7] =
    [".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal", ".ts.net"];

pub(super) fn answer<B>(request: &Request<B>, peer: IpAddr, site: &Site) -> Response<Full<Bytes>> {
    let is_private = ph_net::is_local(peer) || ph_net::is_in_the_shared_range(peer);
    // A browser always says where a WebSocket comes from.
    let is_no_browser =
        request.headers().contains_key(UPGRADE) && !request.headers().contains_key(ORIGIN);
    if is_private && !is_no_browser && is_under_a_strange_name(request, site) {
        return refusal(
            StatusCode::FORBIDDEN,
            "This server does not know itself by that name. Use its IP address, or make that its public address.",
        );
    }
    if request.headers().contains_key(UPGRADE) {
        return match create_response_with_body(request, Full::default) {
            Ok(_) if !is_from_our_own_page(request) => refusal(
                StatusCode::FORBIDDEN,
                "Only this server's own page may connect. A proxy must pass on the Host header.",
            ),
            Ok(switching) => switching,
            Err(_) => refusal(StatusCode::BAD_REQUEST, "That is not a WebSocket's handshake."),
        };
    }
    let Some(file) = site.files.iter().find(|file| file.path == request.uri().path()) else {
        return refusal(StatusCode::NOT_FOUND, "There is no such page.");
    };
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        return refusal(StatusCode::METHOD_NOT_ALLOWED, "Pages can only be read.");
    }
    let tag = format!("\"{}\"", file.version);
    let (status, bytes) = match &file.bytes {
        _ if header(request, IF_NONE_MATCH.as_str()).is_some_and(|kept| kept.contains(&tag)) => {
            (StatusCode::NOT_MODIFIED, Bytes::new())
        }
        Cow::Borrowed(bytes) => (StatusCode::OK, Bytes::from_static(bytes)),
        Cow::Owned(bytes) => (StatusCode::OK, Bytes::copy_from_slice(bytes)),
    };
    let response =
        Response::builder().status(status).header(CONTENT_TYPE, file.kind).header(ETAG, tag);
    let response = response
        .header(CACHE_CONTROL, "no-cache")
        .header(X_CONTENT_TYPE_OPTIONS, "nosniff")
        .body(bytes.into());
    response.unwrap_or_else(|_| {
        refusal(
            StatusCode::INTERNAL_SERVER_ERROR,
            "That page has a kind or a version that is not plain text.",
        )
    })
}

/// Behind the site's proxy, that of whoever called the proxy. Nobody else is believed.
pub(super) fn true_ip<B>(request: &Request<B>, peer: IpAddr, site: &Site) -> IpAddr {
    let is_the_proxy = peer.is_loopback() || (site.has_a_proxy && ph_net::is_local(peer));
    let forwarded = header(request, "x-forwarded-for").filter(|_| is_the_proxy);
    forwarded.and_then(|all| all.rsplit(',').next()?.trim().parse().ok()).unwrap_or(peer)
}

/// Otherwise any site that a player visits could reach a server on their own network through them.
/// What is not a browser sends no origin.
fn is_from_our_own_page<B>(request: &Request<B>) -> bool {
    let is_ours = |site: &str| {
        [HOST.as_str(), "x-forwarded-host"]
            .into_iter()
            .filter_map(|name| header(request, name))
            .any(|host| host.eq_ignore_ascii_case(site))
    };
    !request.headers().contains_key(ORIGIN)
        || header(request, ORIGIN.as_str())
            .and_then(|origin| origin.split_once("://"))
            .is_some_and(|(_, site)| is_ours(site))
}

/// A site can point its own name at a visitor's private network, and so pass for our page. A browser
/// cannot add a proxy's headers to a WebSocket, and a proxy answers only to its own names.
fn is_under_a_strange_name<B>(request: &Request<B>, site: &Site) -> bool {
    let host = header(request, HOST.as_str()).unwrap_or_default().parse::<Authority>();
    let name = host.map(|host| host.host().to_ascii_lowercase()).unwrap_or_default();
    let is_known = !name.contains('.')
        || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || LOCAL_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || site.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(&name));
    !is_known && !request.headers().keys().any(|key| key.as_str().starts_with("x-forwarded-"))
}

fn header<'a, B>(request: &'a Request<B>, name: &str) -> Option<&'a str> {
    request.headers().get_all(name).iter().next_back()?.to_str().ok()
}

fn refusal(status: StatusCode, why: &'static str) -> Response<Full<Bytes>> {
    let mut response = Response::new(why.into());
    *response.status_mut() = status;
    response
}

#[test]
fn a_strange_name_is_refused_over_tailscale_too_but_not_to_what_is_no_browser() {
    let status = |name: &str, is_a_browser: bool| {
        let mut request = Request::get("/")
            .header(HOST, name)
            .header(UPGRADE, "websocket")
            .header("connection", "Upgrade")
            .header("sec-websocket-version", "13")
            .header("sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA==");
        if is_a_browser {
            request = request.header(ORIGIN, format!("http://{name}"));
        }
        let site = Site { name: None, has_a_proxy: false, files: Vec::new() };
        answer(&request.body(()).unwrap(), [100, 64, 0, 1].into(), &site).status().as_u16()
    };
    assert_eq!(status("other.example", true), 403);
    assert_eq!(status("other.example", false), 101);
    assert_eq!(status("attic.tail1234.ts.net", true), 101);
}

#[test]
fn a_proxy_in_front_of_a_container_is_believed_and_a_stranger_is_not() {
    let request = Request::get("/").header("x-forwarded-for", "203.0.113.5").body(()).unwrap();
    let is_believed = |peer: [u8; 4], has_a_proxy| {
        let site = Site { name: None, has_a_proxy, files: Vec::new() };
        true_ip(&request, peer.into(), &site) == IpAddr::from([203, 0, 113, 5])
    };
    assert!(is_believed([172, 17, 0, 1], true) && is_believed([127, 0, 0, 1], false));
    assert!(!is_believed([172, 17, 0, 1], false) && !is_believed([198, 51, 100, 7], true));
}

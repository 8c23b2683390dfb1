//! A real host and real connections, on loopback.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::time::{Duration, Instant};

use ph_net::Address;
use ph_web::{File, Site, WebHost, WebSocket};

const PATIENCE: Duration = Duration::from_secs(30);
const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

fn host() -> WebHost {
    let page =
        File { path: "/".into(), kind: "text/html", version: "7".into(), bytes: b"hello".into() };
    let site = Site { name: Some("game.example".into()), has_a_proxy: false, files: vec![page] };
    WebHost::listen(Some(Ipv4Addr::LOCALHOST.into()), 0, site).unwrap()
}

fn call(host: &WebHost, words: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(host.address()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(words).ok();
    stream
}

fn ask(host: &WebHost, line: &str, headers: &str) -> (TcpStream, String) {
    let (mut stream, mut answer) = (
        call(host, format!("{line} HTTP/1.1\r\nHost: game.example\r\n{headers}\r\n").as_bytes()),
        [0; 1000],
    );
    let length = stream.read(&mut answer).unwrap();
    (stream, String::from_utf8_lossy(&answer[..length]).into())
}

fn is_closed(stream: &mut TcpStream) -> bool {
    !matches!(stream.read_to_end(&mut Vec::new()), Err(error) if error.kind() == std::io::ErrorKind::WouldBlock)
}

fn until<T>(mut step: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = step() {
            return result;
        }
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Sends until the host has echoed it.
fn echo(host: &mut WebHost, socket: &mut WebSocket, datagram: &[u8]) {
    until(|| {
        let (mut asked, mut is_back) = (Vec::new(), false);
        socket.send(datagram);
        host.receive(|from, datagram| asked.push((from, datagram.to_vec())));
        asked.into_iter().for_each(|(from, datagram)| host.send(from, datagram));
        socket.receive(|answer| is_back |= answer == datagram);
        assert_eq!(socket.failure(), None);
        is_back.then_some(())
    });
}

#[test]
fn it_serves_its_own_files_and_nothing_else() {
    let host = host();
    for (line, headers, told) in [
        ("GET /?x=1", "", "hello"),
        ("GET /", "If-None-Match: \"7\"\r\n", " 304 "),
        ("GET /", "If-None-Match: \"6\"\r\n", " 200 "),
        ("GET /Cargo.toml", "", " 404 "),
        ("GET /../Cargo.toml", "", " 404 "),
        ("POST /", "Content-Length: 99999999999\r\n", " 405 "),
        ("GET /", "Upgrade: websocket\r\n", " 400 "),
        ("GET /", &format!("Cookie: {}\r\n", "x".repeat(17_000)), " 431 "),
        ("GET /any", &format!("{UPGRADE}Origin: https://GAME.example\r\n"), " 101 "),
        ("GET /", &format!("{UPGRADE}Origin: https://other.example\r\n"), " 403 "),
        ("GET /", &format!("{UPGRADE}Origin: null\r\n"), " 403 "),
    ] {
        let (_, answer) = ask(&host, line, headers);
        assert!(answer.contains(told), "{line} {headers:.80}: {answer}");
    }
}

#[test]
fn a_site_that_points_its_own_name_at_a_private_network_is_refused() {
    let host = host();
    for (name, more, told) in [
        ("other.example:24242", "", " 403 "),
        ("other.example", "X-Forwarded-For: 203.0.113.9\r\n", " 101 "),
        ("GAME.example:24242", "", " 101 "),
        ("192.168.1.20:24242", "", " 101 "),
        ("[::1]:24242", "", " 101 "),
        ("attic:24242", "", " 101 "),
        ("attic.local:24242", "", " 101 "),
    ] {
        let headers = format!("Host: {name}\r\nOrigin: http://{name}\r\n{UPGRADE}{more}");
        let mut answer = [0; 13];
        let mut stream = call(&host, format!("GET / HTTP/1.1\r\n{headers}\r\n").as_bytes());
        stream.read_exact(&mut answer).unwrap();
        assert!(answer.ends_with(told.as_bytes()), "{name}");
    }
}

#[test]
fn datagrams_go_both_ways_and_one_that_is_too_large_ends_the_connection() {
    let mut host = host();
    let mut socket = WebSocket::open(&format!("ws://{}/", host.address()));
    echo(&mut host, &mut socket, &[7; 1200]);
    socket.send(&[7; 1201]);
    until(|| (socket.receive(|_| {}), socket.failure()).1);

    let url = format!("ws://{}/", host.address());
    drop(host);
    let mut refused = WebSocket::open(&url);
    assert!(until(|| (refused.receive(|_| {}), refused.failure()).1).contains("refused"));
}

#[test]
fn a_proxy_on_this_machine_is_believed_about_who_called_it() {
    let mut host = host();
    let (mut stream, _) =
        ask(&host, "GET /", &format!("{UPGRADE}X-Forwarded-For: 10.0.0.1, 203.0.113.9\r\n"));
    // One binary frame, of one byte under a mask of zeros.
    stream.write_all(&[0x82, 0x81, 0, 0, 0, 0, 9]).unwrap();
    let mut from = None;
    assert_eq!(
        until(|| (host.receive(|address, _| from = Some(address)), from.map(Address::ip)).1),
        Ipv4Addr::new(203, 0, 113, 9)
    );
}

#[test]
fn connections_that_dawdle_are_bounded_in_number_and_in_time_and_keep_nobody_out() {
    let mut host = host();
    let url = format!("ws://{}/", host.address());
    let mut playing = WebSocket::open(&url);
    // This is how a link's datagram starts.
    echo(&mut host, &mut playing, &[6, 0, 1]);

    let dawdle = |nth: usize| {
        echo(&mut host, &mut playing, &[6, 1, nth as u8]);
        call(&host, &b"GET / HTTP/1.1\r\nHost: ga"[..nth % 24])
    };
    let mut dawdlers: Vec<TcpStream> = (0..300).map(dawdle).collect();
    echo(&mut host, &mut WebSocket::open(&url), b"a newcomer");
    echo(&mut host, &mut playing, &[6, 0, 2]);
    dawdlers.iter().for_each(|stream| stream.set_nonblocking(true).unwrap());
    assert!(
        dawdlers.iter_mut().filter_map(|stream| (!is_closed(stream)).then_some(())).count() <= 128
    );

    dawdlers.push(ask(&host, "GET /", UPGRADE).0);
    dawdlers.iter().for_each(|stream| stream.set_nonblocking(false).unwrap());
    assert!(dawdlers.iter_mut().all(is_closed));
}

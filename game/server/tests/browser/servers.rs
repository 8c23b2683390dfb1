//! The servers that the tests start, on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, Stdio};

use ph_protocol::Invite;
use serde_json::json;

use crate::{Process, until};

const RULES: &str = "minimum_players=0 warmup_seconds=0 hide_seconds=0 round_seconds=600 auto_taunt_seconds=0 intermission_seconds=600";

pub(crate) fn start_server(folder: &Path) -> (Process, Invite) {
    start_server_with(folder, &[])
}

/// On a map where a prop starts in front of a sofa. Each setting is `KEY=VALUE`.
pub(crate) fn start_server_with(folder: &Path, settings: &[&str]) -> (Process, Invite) {
    let spawns = json!({"props": [{"at": [0, 0, 3]}], "hunters": [{"at": [4, 0, 5]}]});
    let (boxes, props) = (
        json!([{"at": [0, -0.5, 0], "size": [30, 1, 30], "mat": "wood"}]),
        json!([{"id": "furniture_lounge_sofa", "at": [0, 0, -1]}]),
    );
    let map = json!({"format": 1, "kind": "prophunt_map", "id": "lounge", "boxes": boxes, "props": props, "spawns": spawns});
    std::fs::write(folder.join("lounge.json"), map.to_string()).unwrap();
    std::fs::write(folder.join("server.json"), r#"{"voice": "everybody"}"#).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ph-server"));
    command
        .args("--bind 127.0.0.1 --port 0 --console --map lounge.json".split(' '))
        .args(RULES.split(' ').chain(settings.iter().copied()).flat_map(|rule| ["--set", rule]));
    let mut server = Process(
        command.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap(),
    );
    let line = BufReader::new(server.0.stdout.take().unwrap()).lines().nth(1).unwrap().unwrap();
    let page = line.split_once("in a browser: ").unwrap_or_else(|| panic!("{line}")).1;
    (server, page.parse().unwrap())
}

pub(crate) fn type_at_the_console(server: &mut Process, line: &str) {
    writeln!(server.0.stdin.as_mut().unwrap(), "{line}").unwrap();
}

/// Gives its port too.
pub(crate) fn start_nginx(folder: &Path, location: &str) -> (Process, u16) {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path .;"))
        .concat();
    let config = format!(
        "daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {temporary} server {{ listen 127.0.0.1:{port}; {location} }} }}"
    );
    std::fs::write(folder.join("nginx.conf"), config).unwrap();
    let nginx = Process(
        Command::new("/usr/sbin/nginx")
            .args(["-e", "stderr", "-c", "nginx.conf", "-p"])
            .arg(folder)
            .spawn()
            .unwrap(),
    );
    until("nginx listens", || TcpStream::connect(("127.0.0.1", port)).ok());
    (nginx, port)
}

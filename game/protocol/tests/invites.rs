//! Invites, as people paste them.

use ph_net::Keypair;
use ph_protocol::Invite;

#[test]
fn an_invite_is_read_however_it_was_pasted() {
    let key = Keypair::generate().fingerprint();
    for (text, address) in [
        ("127.0.0.1", "127.0.0.1:24242"),
        ("::1", "[::1]:24242"),
        ("[::1]:7", "[::1]:7"),
        (" ph join Localhost:9", "localhost:9"),
    ] {
        assert_eq!(text.parse::<Invite>().unwrap(), Invite { address: address.into(), key: None });
        assert_eq!(format!("{text}/{key}\r\n").parse::<Invite>().unwrap().key, Some(key));
    }
    for text in ["", "two words", "localhost:99999", "localhost/abc"] {
        assert!(text.parse::<Invite>().is_err(), "{text}");
    }
}

#[test]
fn a_web_address_keeps_its_path_and_a_pages_stands_for_its_websocket() {
    let key = "ab".repeat(16);
    for (typed, address, name) in [
        ("WS://Game.example:81", "ws://game.example:81/", "game.example"),
        ("https://example.org/Hunt/", "wss://example.org/Hunt/", "example.org"),
    ] {
        let invite: Invite = format!("ph join {typed}#{key}").parse().unwrap();
        assert_eq!(invite.to_string(), format!("{address}#{key}"));
        assert_eq!(invite.host_name(), name);
        assert_eq!(invite.page().parse::<Invite>().unwrap(), invite);
    }
    assert!(
        ["ftp://example.org", "ws://", "ws://a b", "ws://a#1"]
            .iter()
            .all(|typed| typed.parse::<Invite>().is_err())
    );
}

//! Invites, and what an install keeps.

use ph_net::Keypair;
use ph_protocol::{Invite, Profile};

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
fn a_profile_keeps_its_key_and_a_servers_until_an_invite_gives_another() {
    let home = tempfile::tempdir().unwrap();
    let [old, new] = [(); 2].map(|()| Keypair::generate().fingerprint());
    let mut first = Profile::load(home.path()).unwrap();
    let outfit = ph_rules::Outfit { shirt: [1, 2, 3], ..first.outfit() };
    first.set_look("Zoë".parse().ok(), outfit).unwrap();
    first.remember("localhost:24242", old).unwrap();

    let again = Profile::load(home.path()).unwrap();
    assert_eq!((again.key.fingerprint(), again.name()), (first.key.fingerprint(), first.name()));
    assert_eq!(again.outfit(), outfit);
    assert_eq!(again.with_expected_key(&"localhost".parse().unwrap()).key, Some(old));
    assert_eq!(
        again.with_expected_key(&format!("localhost/{new}").parse().unwrap()).key,
        Some(new)
    );
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&home.path().join("player.key").metadata().unwrap())
            & 0o777,
        0o600
    );
}

#[test]
fn a_damaged_key_is_named_and_never_replaced() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("player.key"), "{").unwrap();
    assert!(Profile::load(home.path()).err().unwrap().to_string().contains("player.key: EOF"));
    assert_eq!(std::fs::read(home.path().join("player.key")).unwrap(), b"{");
}

#[test]
fn a_web_address_keeps_its_path_and_a_pages_stands_for_its_websocket() {
    let key = "ab".repeat(16);
    for (typed, address) in [
        ("WS://Game.example:81", "ws://game.example:81/"),
        ("https://example.org/Hunt/", "wss://example.org/Hunt/"),
    ] {
        let invite: ph_protocol::Invite = format!("ph join {typed}#{key}").parse().unwrap();
        assert_eq!(invite.to_string(), format!("{address}#{key}"));
        assert_eq!(invite.page().parse::<ph_protocol::Invite>().unwrap(), invite);
    }
    assert!(
        ["ftp://example.org", "ws://", "ws://a b", "ws://a#1"]
            .iter()
            .all(|typed| typed.parse::<ph_protocol::Invite>().is_err())
    );
}

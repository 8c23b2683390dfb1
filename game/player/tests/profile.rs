//! What an install keeps.

use ph_net::Keypair;
use ph_player::Profile;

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

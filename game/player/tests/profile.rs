//! What an install keeps.

use ph_net::Keypair;
use ph_player::{Profile, ProfileExport};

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
fn a_key_with_one_digit_changed_is_refused_and_not_taken_for_another_player() {
    let home = tempfile::tempdir().unwrap();
    Profile::load(home.path()).unwrap();
    let path = home.path().join("player.key");
    let mut text = std::fs::read_to_string(&path).unwrap();
    // The curve ignores some bits of a key's first and last bytes, so this one is in the middle.
    let at = text.find("\"private\"").unwrap() + 40;
    let other = if text[at..].starts_with('0') { "1" } else { "0" };
    text.replace_range(at..=at, other);
    std::fs::write(&path, text).unwrap();
    assert!(Profile::load(home.path()).err().unwrap().to_string().contains("halves do not match"));
}

fn player(name: &str) -> (tempfile::TempDir, Profile) {
    let home = tempfile::tempdir().unwrap();
    let mut profile = Profile::load(home.path()).unwrap();
    profile.set_look(name.parse().ok(), profile.outfit()).unwrap();
    (home, profile)
}

#[test]
fn an_import_brings_the_player_and_their_servers_and_changes_no_servers_key() {
    let ((_there, mut ann), (here, mut bob)) = (player("Ann"), player("Bob"));
    let [hers, his] = [(); 2].map(|()| Keypair::generate().fingerprint());
    ann.remember("one:24242", hers).and(ann.remember("two:24242", hers)).unwrap();
    bob.remember("two:24242", his).unwrap();

    let (former, file) = (bob.key.fingerprint(), ann.export().bytes().unwrap());
    let mut kept = None;
    let keep = |export: &ProfileExport| {
        kept = Some(export.id());
        Ok(())
    };
    Profile::import(here.path(), ProfileExport::read(&file[..]).unwrap(), keep).unwrap();
    assert_eq!(kept, Some(former));
    let now = Profile::load(here.path()).unwrap();
    let who = |profile: &Profile| (profile.key.fingerprint(), profile.name(), profile.outfit());
    assert_eq!(who(&now), who(&ann));
    let keys = ["one", "two"].map(|host| now.with_expected_key(&host.parse().unwrap()).key);
    assert_eq!(keys, [Some(hers), Some(his)]);
}

#[test]
fn nothing_is_imported_unless_the_player_who_was_here_is_kept() {
    let ((_there, ann), (here, bob)) = (player("Ann"), player("Bob"));
    let former = (bob.key.fingerprint(), bob.name());
    assert!(
        Profile::import(here.path(), ann.export(), |_| Err(std::io::Error::other("full"))).is_err()
    );
    let now = Profile::load(here.path()).unwrap();
    assert_eq!((now.key.fingerprint(), now.name()), former);
}

#[test]
fn an_export_from_before_a_player_had_a_name_does_not_take_it_away() {
    let home = tempfile::tempdir().unwrap();
    let mut profile = Profile::load(home.path()).unwrap();
    let early = profile.export();
    profile.set_look("Ann".parse().ok(), profile.outfit()).unwrap();
    let now = Profile::import(home.path(), early, |_| panic!("this is the same player")).unwrap();
    assert_eq!(now.name(), profile.name());
}

#[test]
fn an_export_mends_a_damaged_profile_and_every_damaged_file_is_kept() {
    let (home, ann) = player("Ann");
    for damage in ["{", "["] {
        for file in ["player.key", "profile.json"] {
            std::fs::write(home.path().join(file), damage).unwrap();
        }
        Profile::import(home.path(), ann.export(), |_| panic!("nobody can be read")).unwrap();
        assert_eq!(Profile::load(home.path()).unwrap().key.fingerprint(), ann.key.fingerprint());
    }
    let kept = |name| std::fs::read_to_string(home.path().join(name)).unwrap();
    assert_eq!(["player.key.1.damaged", "player.key.2.damaged"].map(kept), ["{", "["]);
}

#[test]
fn a_key_whose_profile_is_damaged_is_still_one_that_an_import_would_replace() {
    let ((home, ann), (_other, bob)) = (player("Ann"), player("Bob"));
    std::fs::write(home.path().join("profile.json"), "{").unwrap();
    let displaced = |by: &Profile| Profile::displaced_by(home.path(), &by.export()).unwrap();
    assert_eq!(displaced(&bob).map(|export| export.id()), Some(ann.key.fingerprint()));
    assert!(displaced(&ann).is_none());
}

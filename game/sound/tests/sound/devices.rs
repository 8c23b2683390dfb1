//! Devices that come late, go away or never answer.

use std::fs;
use std::os::unix::net::UnixListener;
use std::time::{Duration, Instant};

use ph_sound::{Effect, Microphone, Speakers};

use crate::sandbox::{self, SoundServer, wait_until};

fn is_hearing(microphone: &mut Microphone) -> bool {
    microphone.take().is_ok_and(|samples| !samples.is_empty())
}

#[test]
#[ignore = "needs PulseAudio"]
fn sound_is_played_on_a_device_that_comes_late_and_on_the_one_after_it() {
    let Some(_) = sandbox::enter() else { return };
    let (mut speakers, trouble) = Speakers::open();
    assert!(trouble.is_some());
    for _ in 0..2 {
        let server = SoundServer::start();
        let mut monitor = Microphone::open();
        wait_until("a click is heard", || {
            speakers.play(Effect::Click);
            monitor.take().is_ok_and(|samples| samples.iter().any(|sample| sample.abs() > 0.01))
        });
        assert_eq!(speakers.trouble(), None);
        drop(server);
        wait_until("the loss is told", || speakers.trouble().is_some_and(|it| it.contains("lost")));
    }
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_microphone_that_is_missing_or_lost_is_looked_for_while_it_is_held() {
    let Some(_) = sandbox::enter() else { return };
    let mut microphone = Microphone::open();
    for _ in 0..2 {
        wait_until("the player is told", || microphone.take().is_err());
        assert!(microphone.take().is_err(), "the problem stands until there is a device");
        let _server = SoundServer::start();
        wait_until("it hears", || is_hearing(&mut microphone));
    }
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_microphone_that_is_pulled_out_is_missed_before_the_socket_times_out() {
    let Some(_) = sandbox::enter() else { return };
    let server = SoundServer::start();
    let mut microphone = Microphone::open();
    wait_until("it hears", || is_hearing(&mut microphone));
    server.unplug();
    let unplugged = Instant::now();
    wait_until("the player is told", || microphone.take().is_err());
    assert!(unplugged.elapsed() < Duration::from_secs(3));
}

#[test]
#[ignore = "needs PulseAudio"]
fn the_microphone_is_open_only_while_it_is_held() {
    let Some(_) = sandbox::enter() else { return };
    let server = SoundServer::start();
    let mut microphone = Microphone::open();
    wait_until("it hears", || is_hearing(&mut microphone));
    assert_eq!(server.recordings(), 1);
    drop(microphone);
    wait_until("it is closed", || server.recordings() == 0);
}

#[test]
fn the_frame_does_not_wait_for_a_microphone_that_never_answers() {
    let Some(folder) = sandbox::enter() else { return };
    let server = UnixListener::bind(folder.join("socket")).unwrap();
    server.set_nonblocking(true).unwrap();
    let began = Instant::now();
    let mut microphone = Microphone::open();
    let mut callers = Vec::new();
    wait_until("it calls", || server.accept().map(|caller| callers.push(caller)).is_ok());
    assert_eq!(microphone.take(), Ok(Vec::new()));
    drop(microphone);
    // The server is given five seconds to answer.
    assert!(began.elapsed() < Duration::from_secs(3));
}

#[test]
#[ignore = "needs ALSA's library"]
fn with_no_sound_server_the_microphone_is_alsas() {
    let Some(folder) = sandbox::enter() else { return };
    fs::write(folder.join("voice"), (i16::MIN / 2).to_le_bytes().repeat(480_000)).unwrap();
    let device = r#"pcm.default { type file slave.pcm { type null } file "copy" infile "voice" }"#;
    fs::write(folder.join("alsa.conf"), device).unwrap();
    let (mut microphone, mut heard) = (Microphone::open(), Vec::new());
    wait_until("a tenth of a second is heard", || {
        heard.extend(microphone.take().unwrap());
        heard.len() > 4800
    });
    assert_eq!(heard[1..4800], [-0.5; 4799]);
}

//! A PulseAudio stream, out or in, over the server's socket.

use std::io::{BufReader, Read};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CommandReply, CreatePlaybackStreamReply,
    CreateRecordStreamReply, PlaybackStreamParams, Prop, Props, RecordStreamParams, SampleFormat,
    SampleSpec, SetClientNameReply,
};

use super::Tap;
use super::feeder::{Device, Failure};
use super::system::{BYTES_PER_FRAME, LATENCY, Recorder};

/// A server that says nothing for this long is given up on.
const TIME_OUT: Duration = Duration::from_secs(5);
const SERVER_CHOOSES: u32 = u32::MAX;
const FRAMES_AT_ONCE_MAX: usize = 4096;

pub(super) struct Pulse {
    socket: BufReader<UnixStream>,
    version: u16,
    channel: u32,
    bytes_owed: usize,
    bytes: Vec<u8>,
}

impl Pulse {
    pub(super) fn open() -> Result<Self, Failure> {
        let mut pulse = Self::connect()?;
        let stream: CreatePlaybackStreamReply =
            pulse.ask(Command::CreatePlaybackStream(stream()))?;
        Ok(Self { channel: stream.channel, bytes_owed: stream.requested_bytes as usize, ..pulse })
    }

    pub(super) fn open_to_record() -> Result<Self, Failure> {
        let mut pulse = Self::connect()?;
        let PlaybackStreamParams { sample_spec, buffer_attr, props, flags, .. } = stream();
        pulse.ask::<CreateRecordStreamReply>(Command::CreateRecordStream(RecordStreamParams {
            sample_spec: SampleSpec { channels: 1, ..sample_spec },
            channel_map: ChannelMap::mono(),
            buffer_attr: BufferAttr { fragment_size: 2 * Tap::RATE / 100, ..buffer_attr },
            props,
            flags,
            ..RecordStreamParams::default()
        }))?;
        Ok(pulse)
    }

    fn connect() -> Result<Self, Failure> {
        let socket = UnixStream::connect(pulseaudio::socket_path_from_env().ok_or("no server")?)?;
        socket.set_read_timeout(Some(TIME_OUT))?;
        socket.set_write_timeout(Some(TIME_OUT))?;
        let (socket, version) = (BufReader::new(socket), protocol::MAX_VERSION);
        let mut pulse = Self { socket, version, channel: 0, bytes_owed: 0, bytes: Vec::new() };

        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        // The server wants one of the right length even where it goes by the socket's owner.
        let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
        let auth = AuthParams { version, supports_shm: false, supports_memfd: false, cookie };
        pulse.version = version.min(pulse.ask::<AuthReply>(Command::Auth(auth))?.version);
        pulse.ask::<SetClientNameReply>(Command::SetClientName(named(Prop::ApplicationName)))?;
        Ok(pulse)
    }

    /// Reads the next message into `bytes`, and says whether it is a command and not sound.
    fn read_message(&mut self) -> Result<bool, Failure> {
        let descriptor = protocol::read_descriptor(&mut self.socket)?;
        self.bytes.clear();
        (&mut self.socket).take(descriptor.length.into()).read_to_end(&mut self.bytes)?;
        Ok(descriptor.channel == u32::MAX)
    }

    fn ask<R: CommandReply>(&mut self, command: Command) -> Result<R, Failure> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    /// The command that was last read. One which the crate cannot parse is passed over.
    fn command(&self) -> Option<Command> {
        let parsed = Command::read_tag_prefixed(&mut &self.bytes[..], self.version);
        parsed.ok().map(|(_, command)| command)
    }
}

impl Device for Pulse {
    fn feed(&mut self, tap: &mut Tap) -> Result<(), Failure> {
        let frames = (self.bytes_owed / BYTES_PER_FRAME).min(FRAMES_AT_ONCE_MAX);
        if frames > 0 {
            tap.draw_bytes(frames, &mut self.bytes);
            self.bytes_owed -= self.bytes.len();
            return Ok(protocol::write_memblock(
                self.socket.get_mut(),
                self.channel,
                &self.bytes,
                0,
            )?);
        }
        self.read_message()?;
        match self.command() {
            Some(Command::Request(request)) => self.bytes_owed += request.length as usize,
            Some(Command::PlaybackStreamKilled(_)) => return Err("the stream was ended".into()),
            _ => {}
        }
        Ok(())
    }
}

impl Recorder for Pulse {
    fn record(&mut self) -> Result<&[u8], Failure> {
        if !self.read_message()? {
            return Ok(&self.bytes);
        }
        match self.command() {
            Some(Command::RecordStreamKilled(_)) => Err("the stream was ended".into()),
            _ => Ok(&[]),
        }
    }
}

fn named(key: Prop) -> Props {
    let mut props = Props::new();
    props.set(key, c"Prop Hunt");
    props
}

fn stream() -> PlaybackStreamParams {
    let frames = (LATENCY * Tap::RATE).as_secs() as u32;
    PlaybackStreamParams {
        sample_spec: SampleSpec {
            format: SampleFormat::S16Le,
            channels: 2,
            sample_rate: Tap::RATE,
        },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            target_length: frames * BYTES_PER_FRAME as u32,
            max_length: SERVER_CHOOSES,
            pre_buffering: SERVER_CHOOSES,
            minimum_request_length: SERVER_CHOOSES,
            fragment_size: SERVER_CHOOSES,
        },
        props: named(Prop::MediaName),
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    }
}

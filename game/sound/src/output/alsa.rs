//! ALSA's default device. Its library is opened at run time, so that building needs no headers.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use libloading::Library;

use super::Tap;
use super::feeder::{Device, Failure};
use super::system::{BYTES_PER_FRAME, LATENCY, Recorder};

const STREAM_PLAYBACK: c_int = 0;
const STREAM_CAPTURE: c_int = 1;
const FORMAT_S16_LE: c_int = 2;
const ACCESS_RW_INTERLEAVED: c_int = 3;
const STATE_PREPARED: c_int = 2;
const FRAMES_AT_ONCE: usize = 480;
/// A quarter of the time that those frames last. A null device takes them as fast as they come.
const SHORTEST_FEED: Duration = Duration::from_micros(2500);

type Pcm = *mut c_void;
/// File, line, function, error, format and a `va_list`, which is passed as a pointer.
type ErrorHandler =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

/// As `alsa/pcm.h` and `alsa/error.h` declare them.
struct Functions {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    state: unsafe extern "C" fn(Pcm) -> c_int,
    start: unsafe extern "C" fn(Pcm) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    read: unsafe extern "C" fn(Pcm, *mut c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    describe: unsafe extern "C" fn(c_int) -> *const c_char,
    handle_this_threads_errors: unsafe extern "C" fn(ErrorHandler) -> Option<ErrorHandler>,
    _library: Library,
}

pub(super) struct Alsa {
    functions: &'static Functions,
    /// Open until this is dropped, and used by one thread.
    pcm: Pcm,
    bytes: Vec<u8>,
}

/// Without this, ALSA writes its errors to the terminal.
extern "C" fn say_nothing(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: *mut c_void,
) {
}

impl Functions {
    fn load() -> Result<Self, libloading::Error> {
        // SAFETY: libasound may be loaded at any time. Each symbol is given the type that its header
        // declares, and the library is kept beside the pointers, so it outlives them.
        unsafe {
            let library = Library::new("libasound.so.2")?;
            Ok(Self {
                open: *library.get(b"snd_pcm_open")?,
                set_params: *library.get(b"snd_pcm_set_params")?,
                state: *library.get(b"snd_pcm_state")?,
                start: *library.get(b"snd_pcm_start")?,
                write: *library.get(b"snd_pcm_writei")?,
                read: *library.get(b"snd_pcm_readi")?,
                recover: *library.get(b"snd_pcm_recover")?,
                close: *library.get(b"snd_pcm_close")?,
                describe: *library.get(b"snd_strerror")?,
                handle_this_threads_errors: *library.get(b"snd_lib_error_set_local")?,
                _library: library,
            })
        }
    }

    fn check(&self, code: c_int) -> Result<(), Failure> {
        if code >= 0 {
            return Ok(());
        }
        // SAFETY: for any code it returns a C string, which is copied at once.
        Err(unsafe { CStr::from_ptr((self.describe)(code)) }.to_string_lossy().into())
    }
}

impl Alsa {
    pub(super) fn open() -> Result<Self, Failure> {
        Self::open_stream(STREAM_PLAYBACK, 2)
    }

    pub(super) fn open_to_record() -> Result<Self, Failure> {
        Self::open_stream(STREAM_CAPTURE, 1)
    }

    fn recover_from(&self, error: c_long) -> Result<(), Failure> {
        // SAFETY: `pcm` is open. The last argument asks it not to print.
        self.functions.check(unsafe { (self.functions.recover)(self.pcm, error as c_int, 1) })
    }

    /// A card starts to capture unasked only for a read of its whole buffer, and ours are shorter.
    /// It has to be started again after each overrun.
    fn start_if_stopped(&self) -> Result<(), Failure> {
        // SAFETY: `pcm` is open.
        self.functions.check(unsafe {
            let is_stopped = (self.functions.state)(self.pcm) == STATE_PREPARED;
            if is_stopped { (self.functions.start)(self.pcm) } else { 0 }
        })
    }

    fn open_stream(direction: c_int, channels: c_uint) -> Result<Self, Failure> {
        // Never unloaded, since its plug-ins may leave threads behind.
        static FUNCTIONS: OnceLock<Option<Functions>> = OnceLock::new();
        let functions = FUNCTIONS.get_or_init(|| Functions::load().ok());
        let functions = functions.as_ref().ok_or("libasound.so.2 cannot be loaded")?;
        let mut pcm = std::ptr::null_mut();
        // SAFETY: the handler reads none of its arguments, `pcm` can be written to, and the name is
        // a C string.
        functions.check(unsafe {
            (functions.handle_this_threads_errors)(say_nothing);
            (functions.open)(&mut pcm, c"default".as_ptr(), direction, 0)
        })?;
        let alsa = Self { functions, pcm, bytes: Vec::new() };
        let (format, access) = (FORMAT_S16_LE, ACCESS_RW_INTERLEAVED);
        let (may_resample, latency) = (1, LATENCY.as_micros() as c_uint);
        // SAFETY: `pcm` is open.
        functions.check(unsafe {
            (functions.set_params)(pcm, format, access, channels, Tap::RATE, may_resample, latency)
        })?;
        Ok(alsa)
    }
}

impl Device for Alsa {
    fn feed(&mut self, tap: &mut Tap) -> Result<(), Failure> {
        let began = Instant::now();
        tap.draw_bytes(FRAMES_AT_ONCE, &mut self.bytes);
        let mut rest = &self.bytes[..];
        while !rest.is_empty() {
            let frames = (rest.len() / BYTES_PER_FRAME) as c_ulong;
            // SAFETY: `pcm` is open, and `rest` holds that many frames of the format that was set.
            match unsafe { (self.functions.write)(self.pcm, rest.as_ptr().cast(), frames) } {
                written @ 0.. => rest = &rest[written as usize * BYTES_PER_FRAME..],
                error => {
                    self.recover_from(error)?;
                    break;
                }
            }
        }
        std::thread::sleep(SHORTEST_FEED.saturating_sub(began.elapsed()));
        Ok(())
    }
}

impl Recorder for Alsa {
    fn record(&mut self) -> Result<&[u8], Failure> {
        let began = Instant::now();
        self.start_if_stopped()?;
        self.bytes.resize(FRAMES_AT_ONCE * BYTES_PER_FRAME, 0);
        // SAFETY: `pcm` is open, and `bytes` has room for that many frames of either format that is set.
        let read = unsafe {
            (self.functions.read)(
                self.pcm,
                self.bytes.as_mut_ptr().cast(),
                FRAMES_AT_ONCE as c_ulong,
            )
        };
        std::thread::sleep(SHORTEST_FEED.saturating_sub(began.elapsed()));
        match usize::try_from(read) {
            Ok(frames) => Ok(&self.bytes[..2 * frames]),
            Err(_) => self.recover_from(read).map(|()| &self.bytes[..0]),
        }
    }
}

impl Drop for Alsa {
    fn drop(&mut self) {
        // SAFETY: `pcm` is open, and is not used again.
        unsafe { (self.functions.close)(self.pcm) };
    }
}

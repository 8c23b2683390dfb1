//! A host's end.

mod answer;
mod guests;
mod socket;

use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::select;
use hyper::body::Bytes;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use ph_net::Address;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{sleep, timeout};

use crate::MAX_READS;
use guests::Guests;

const MAX_REQUEST_BYTES: usize = 16 << 10;
const TIME_TO_ASK: Duration = Duration::from_secs(5);
/// Enough for a few megabytes on a poor connection.
const TIME_TO_TAKE: Duration = Duration::from_secs(180);

/// Something that is served. Nothing is ever read from a disk.
#[derive(Clone)]
pub struct File {
    /// Such as `/` or `/page.js`.
    pub path: String,
    /// Its `Content-Type`.
    pub kind: &'static str,
    /// Changes whenever its bytes do, so that browsers can keep it until then.
    pub version: String,
    /// All of it.
    pub bytes: std::borrow::Cow<'static, [u8]>,
}

/// All that is served.
pub struct Site {
    /// Its public name, if it has one. From a private network it answers to no other but a local one.
    pub name: Option<String>,
    /// Whether a proxy stands in front of it. That may then be on a private network, as it is to a
    /// container, and not only on this machine.
    pub has_a_proxy: bool,
    /// Any other path is not found.
    pub files: Vec<File>,
}

enum Report {
    Opened(Address, mpsc::Sender<Bytes>),
    Datagram(Address, Bytes),
}

/// What every connection's task has to hand.
struct Shared {
    site: Site,
    reports: mpsc::Sender<Report>,
    guests: Mutex<Guests>,
}

/// A TCP port that takes WebSockets at any path, and serves files. Dropping it closes them all.
pub struct WebHost {
    address: SocketAddr,
    reports: mpsc::Receiver<Report>,
    peers: BTreeMap<Address, mpsc::Sender<Bytes>>,
    lifeline: Option<oneshot::Sender<()>>,
    thread: Option<std::thread::JoinHandle<()>>,
}

impl WebHost {
    /// Listens on one address, or else on every interface.
    pub fn listen(address: Option<IpAddr>, port: u16, site: Site) -> io::Result<Self> {
        let listener = ph_net::listen_for_streams(address, port)?;
        let address = listener.local_addr()?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
        let (reporter, reports) = mpsc::channel(MAX_READS);
        let (lifeline, dropped) = oneshot::channel();
        let shared = Arc::new(Shared { site, reports: reporter, guests: Mutex::default() });
        let serve = move || {
            runtime.spawn(accept(listener, shared));
            runtime.block_on(dropped).ok();
        };
        let thread = std::thread::Builder::new().name("web".into()).spawn(serve)?;
        Ok(Self {
            address,
            reports,
            peers: BTreeMap::new(),
            lifeline: Some(lifeline),
            thread: Some(thread),
        })
    }

    /// Where it is bound.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Sends a datagram. One that there is no room for is lost.
    pub fn send(&self, to: Address, datagram: Vec<u8>) {
        self.peers.get(&to).and_then(|peer| peer.try_send(datagram.into()).ok());
    }

    /// Hands over the datagrams that are waiting.
    pub fn receive(&mut self, mut take: impl FnMut(Address, &[u8])) {
        self.peers.retain(|_, peer| !peer.is_closed());
        for report in std::iter::from_fn(|| self.reports.try_recv().ok()).take(MAX_READS) {
            match report {
                Report::Opened(address, peer) => _ = self.peers.insert(address, peer),
                Report::Datagram(from, datagram) => take(from, &datagram),
            }
        }
    }
}

impl Drop for WebHost {
    fn drop(&mut self) {
        self.lifeline.take();
        self.thread.take().map(std::thread::JoinHandle::join);
    }
}

async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    for number in 0..=u64::MAX {
        match listener.accept().await {
            Ok((stream, from)) => {
                drop(tokio::spawn(attend(stream, from.ip().to_canonical(), number, shared.clone())))
            }
            // Such as having too many files open, which takes a moment to pass.
            Err(_) => sleep(Duration::from_millis(100)).await,
        }
    }
}

/// One connection, from first to last.
async fn attend(stream: TcpStream, ip: IpAddr, number: u64, shared: Arc<Shared>) {
    let guests = || shared.guests.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    let shown_out = guests().admit(number, ph_net::household(ip));
    let serve = async {
        stream.set_nodelay(true).ok();
        let upgrade = Mutex::new(None);
        let service = service_fn(|mut request| {
            let response = answer::answer(&request, ip, &shared.site);
            if response.status().is_informational()
                && let Ok(mut upgrade) = upgrade.lock()
            {
                *upgrade = Some((
                    answer::true_ip(&request, ip, &shared.site),
                    hyper::upgrade::on(&mut request),
                ));
            }
            std::future::ready(io::Result::Ok(response))
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new())
            .header_read_timeout(TIME_TO_ASK)
            .max_buf_size(MAX_REQUEST_BYTES);
        timeout(TIME_TO_TAKE, http.serve_connection(TokioIo::new(stream), service).with_upgrades())
            .await
            .ok()?
            .ok()?;
        let (ip, upgrade) = upgrade.into_inner().ok()??;
        let upgraded = TokioIo::new(upgrade.await.ok()?);
        socket::carry(upgraded, Address::Stream { ip, number }, &shared.reports, || {
            guests().trust(number)
        })
        .await
    };
    select(pin!(serve), shown_out).await;
    guests().forget(number);
}

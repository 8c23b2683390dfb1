//! Datagrams at both ends of a link: from a stranger, and from a peer who holds the keys.
#![no_main]

use std::net::Ipv4Addr;
use std::time::Duration;

use ph_fuzz::{KEY, TICK, address, input_of, sow, steps};
use ph_net::{
    Address, Carrier, Dialer, Listener, MAX_DATAGRAM_BYTES, read_advert, search_datagram,
};

const STRANGE: u8 = 0;
const SEALED: u8 = 1;
const WAIT: u8 = 2;
const MESSAGE: u8 = 3;

libfuzzer_sys::fuzz_target!(init: sow("datagram", seeds()), |bytes: &[u8]| {
    let Some((mode, rest)) = bytes.split_first() else { return };
    let mut pair = Pair::new(if mode & 1 == 0 { Carrier::Udp } else { Carrier::Stream });
    // So that what follows meets each stage of the handshake.
    (0..mode >> 1 & 3).for_each(|_| pair.exchange());
    for (kind, bytes) in steps(rest) {
        pair.step(kind % 4, bytes);
    }
});

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    // Each carrier's own head, then an acknowledgement, and a segment or some asides.
    let heads: [&[u8]; 2] = [&[0x28, 0x4d, 0, 0, 0], &[1, 0, 0, 0]];
    let loads: [&[u8]; 2] = [b"\0\0\x01\0\x06\x02\0\0\0hi", b"\x01\x02\x02\0\x02\x01a\x01bstate"];
    (0..8).map(move |mode| {
        let sealed = loads.map(|load| (SEALED, [heads[usize::from(mode & 1)], load].concat()));
        let plain = [(STRANGE, search_datagram()), (MESSAGE, vec![7; 20]), (WAIT, vec![30])];
        [vec![mode], input_of(plain.into_iter().chain(sealed))].concat()
    })
}

struct Pair {
    listener: Listener,
    dialer: Dialer,
    from: Address,
    now: Duration,
}

impl Pair {
    fn new(carrier: Carrier) -> Self {
        let stream = Address::Stream { ip: Ipv4Addr::LOCALHOST.into(), number: 0 };
        let from = if carrier == Carrier::Udp { address(0) } else { stream };
        let mut listener = Listener::new(KEY.clone(), 1);
        listener.advert = Some(b"advert".into());
        let dialer = Dialer::new(KEY.clone(), 1, carrier, None, Duration::ZERO);
        Self { listener, dialer, from, now: Duration::ZERO }
    }

    fn step(&mut self, kind: u8, bytes: &[u8]) {
        match kind {
            STRANGE => {
                read_advert(bytes);
                self.dialer.receive(self.now, bytes).ok();
                self.listener.receive(self.now, self.from, bytes);
                let replied: usize =
                    self.listener.outgoing.iter().map(|(_, reply)| reply.len()).sum();
                assert!(replied <= bytes.len(), "a reply is larger than what asked for it");
            }
            #[cfg(fuzzing)]
            SEALED => {
                if let Some(up) = self.dialer.link().and_then(|link| link.seal_anything(bytes)) {
                    self.listener.receive(self.now, self.from, &up);
                }
                if let Some(down) =
                    self.listener.link(self.from).and_then(|link| link.seal_anything(bytes))
                {
                    self.dialer.receive(self.now, &down).ok();
                }
            }
            WAIT => self.now += TICK * bytes.first().copied().unwrap_or(0).into(),
            _ => {
                for link in self.dialer.link().into_iter().chain(self.listener.link(self.from)) {
                    link.send_message(bytes);
                    link.send_aside(bytes.into());
                }
            }
        }
        self.exchange();
    }

    fn exchange(&mut self) {
        self.now += TICK;
        let mut up = self.dialer.update(self.now).unwrap_or_default();
        if let Some(link) = self.dialer.link() {
            up.extend(link.send(self.now, b"state", 2));
            while link.take_message().is_some() {}
        }
        up.iter().for_each(|datagram| self.listener.receive(self.now, self.from, datagram));
        self.listener.update(self.now);
        self.listener.send(self.now, self.from, b"state", 2);
        for (_, datagram) in self.listener.outgoing.drain(..) {
            assert!(datagram.len() <= MAX_DATAGRAM_BYTES);
            self.dialer.receive(self.now, &datagram).ok();
        }
    }
}

//! This machine's own addresses.

use std::net::Ipv4Addr;

use if_addrs::IfAddr;

/// How containers, virtual machines and WSL name the adapters that lead only to themselves.
const VIRTUAL: [&str; 14] = [
    "docker",
    "br-",
    "veth",
    "virbr",
    "lxc",
    "lxd",
    "incus",
    "podman",
    "cni",
    "vmnet",
    "vmware",
    "vboxnet",
    "virtualbox",
    "bridge1",
];

/// An IPv4 address at which other machines may reach this one.
#[derive(Clone, Copy, Debug)]
pub struct Interface {
    /// Its own.
    pub ip: Ipv4Addr,
    /// What reaches everybody on its network, if that can be done.
    pub broadcast: Option<Ipv4Addr>,
}

/// Those that are connected, without loopback and virtual adapters.
pub fn interfaces() -> Vec<Interface> {
    let is_real = |it: &if_addrs::Interface| {
        (it.is_oper_up() || it.is_p2p()) && !it.is_loopback() && !is_virtual(&it.name)
    };
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter(is_real);
    all.filter_map(|it| match it.addr {
        IfAddr::V4(own) if it.is_p2p() => Some(Interface { ip: own.ip, broadcast: None }),
        IfAddr::V4(own) => Some(Interface { ip: own.ip, broadcast: Some(own.ip | !own.netmask) }),
        IfAddr::V6(_) => None,
    })
    .collect()
}

fn is_virtual(name: &str) -> bool {
    let name = name.to_lowercase();
    // With Hyper-V's external switch, the real network is on a vEthernet adapter too.
    match name.strip_prefix("vethernet") {
        Some(switch) => switch.contains("wsl") || switch.contains("default switch"),
        None => VIRTUAL.iter().any(|start| name.starts_with(start)),
    }
}

#[test]
fn an_adapter_that_leads_only_to_containers_or_virtual_machines_is_not_offered() {
    for name in ["docker0", "br-1f2e", "virbr0", "vEthernet (WSL)", "VMware Network Adapter VMnet8"]
    {
        assert!(is_virtual(name), "{name}");
    }
    for name in ["eth0", "br0", "wlp3s0", "Wi-Fi", "vEthernet (External)", "tailscale0", "en0"] {
        assert!(!is_virtual(name), "{name}");
    }
}

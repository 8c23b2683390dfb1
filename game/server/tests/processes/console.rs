//! A server that is run from its console, and whose log is read.

use crossbeam::channel::{self, Receiver};

use super::*;

pub(crate) struct Console {
    pub server: Process,
    pub invite: Invite,
    log: Receiver<String>,
}

impl Console {
    pub(crate) fn start(folder: &Path, flags: &str) -> Self {
        Self::run(ph_server(folder, format!("--port 0 --console {flags}").trim_end()))
    }

    pub(crate) fn run(mut command: Command) -> Self {
        let mut server =
            Process(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let mut lines =
            BufReader::new(server.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        let invite = lines.next().unwrap().split_once(": ").unwrap().1.parse().unwrap();
        let (logged, log) = channel::unbounded();
        std::thread::spawn(move || lines.try_for_each(|line| logged.send(line)));
        Self { server, invite, log }
    }

    /// Gives the log, up to the first line that has these words.
    #[track_caller]
    pub(crate) fn until(&self, words: &str) -> String {
        let (mut all, deadline) = (String::new(), Instant::now() + PATIENCE);
        while !all.contains(words) {
            let Ok(line) = self.log.recv_deadline(deadline) else {
                panic!("no {words:?} in:\n{all}")
            };
            all += &(line + "\n");
        }
        all
    }

    #[track_caller]
    pub(crate) fn ask(&mut self, command: &str, answer: &str) -> String {
        writeln!(self.server.0.stdin.as_mut().unwrap(), "{command}").unwrap();
        self.until(answer)
    }

    #[track_caller]
    pub(crate) fn stop(mut self) {
        self.ask("stop", "Closed after");
        assert!(self.server.wait().success());
    }
}

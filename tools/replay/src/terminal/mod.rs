//! The viewer in a terminal.

mod panels;
mod plan;
mod timeline;

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use ph_review::{Control, Layer, Review};
use ph_rules::Side;
use ratatui::DefaultTerminal;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Color;

use plan::Plan;

const FRAME: Duration = Duration::from_millis(50);
const IDLE: Duration = Duration::from_secs(3600);
const STILL_SIZE: Rect = Rect::new(0, 0, 110, 36);

struct Screen<'a> {
    name: &'a str,
    review: Review,
    plan: Plan,
}

/// Plays `review` until the user leaves. With no terminal to play in, it prints the first picture.
pub(crate) fn run(name: &str, mut review: Review, out: &mut impl Write) -> Result<()> {
    review.show(Layer::Events, true);
    review.show(Layer::Scores, true);
    let mut screen = Screen { name, plan: Plan::new(&review), review };
    if !io::stdout().is_terminal() {
        while screen.review.read_marks() {}
        let mut buffer = Buffer::empty(STILL_SIZE);
        screen.draw(&mut buffer);
        for row in buffer.content.chunks(STILL_SIZE.width.into()) {
            let line: String = row.iter().map(|cell| cell.symbol()).collect();
            writeln!(out, "{}", line.trim_end())?;
        }
        return Ok(());
    }
    ph_cli::on_stop(|| {
        ratatui::restore();
        ratatui::crossterm::execute!(io::stdout(), ratatui::crossterm::cursor::Show).ok();
        std::process::exit(0);
    })?;
    let ended = ratatui::try_init().and_then(|mut terminal| screen.play(&mut terminal));
    ratatui::restore();
    Ok(ended?)
}

impl Screen<'_> {
    fn play(&mut self, terminal: &mut DefaultTerminal) -> io::Result<()> {
        loop {
            let last_frame = Instant::now();
            let is_reading = self.review.read_marks();
            terminal.draw(|frame| self.draw(frame.buffer_mut()))?;
            let patience = match (is_reading, self.review.is_playing) {
                (true, _) => Duration::ZERO,
                (_, true) => FRAME,
                _ => IDLE,
            };
            event::poll(patience)?;
            self.review.play(last_frame.elapsed().as_secs_f32());
            while event::poll(Duration::ZERO)? {
                if let Event::Key(key) = event::read()?
                    && key.kind != KeyEventKind::Release
                    && !self.press(key)
                {
                    return Ok(());
                }
            }
        }
    }

    /// False if the key means to leave.
    fn press(&mut self, key: KeyEvent) -> bool {
        let name = match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => return false,
            KeyCode::Esc | KeyCode::Char('q' | 'Q') => return false,
            KeyCode::Char(' ') => "Space".into(),
            KeyCode::Char(letter) => letter.to_ascii_uppercase().to_string(),
            KeyCode::F(number) => format!("F{number}"),
            named => format!("{named:?}"),
        };
        match Control::of_key(&name) {
            Some(control) => self.review.apply(control),
            None => self.plan.fly(&name, &mut self.review),
        }
        true
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        let [top, foot] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(timeline::HEIGHT)])
                .areas(buffer.area);
        let plan = panels::draw(&self.review, top, buffer);
        self.plan.draw(self.name, &self.review, plan, buffer);
        timeline::draw(&self.review, foot, buffer);
    }
}

fn colour_of(side: Side) -> Color {
    match side {
        Side::Props => Color::LightCyan,
        Side::Hunters => Color::LightYellow,
    }
}

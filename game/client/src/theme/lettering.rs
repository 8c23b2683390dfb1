//! The game's own chunky capitals, for its name, headings and the clock.

use std::f32::consts::TAU;

use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Vec2, vec2};

/// A letter is drawn on a grid this high, and as wide as it needs.
const HEIGHT: f32 = 6.0;
const PEN: f32 = 1.45;
const GAP: f32 = 2.05;
const STEPS_IN_A_CURVE: u8 = 6;

/// Strokes, parted by commas. Each is points of a column and a row from the top left. One that is
/// marked `~` is not reached, but bends the way from the point before it to the one after.
fn strokes_of(letter: char) -> &'static str {
    match letter.to_ascii_uppercase() {
        'A' => "06 02 ~00 20 ~40 42 46, 04 44",
        'B' => "00 06 26 ~46 44 ~43 23 03, 00 20 ~40 41 ~43 23",
        'C' => "40 20 ~00 02 04 ~06 26 46",
        'D' => "00 06 16 ~46 43 ~40 10 00",
        'E' => "30 00 06 36, 03 23",
        'F' => "30 00 06, 03 23",
        'G' => "30 20 ~00 02 04 ~06 26 ~46 44 43 23",
        'H' => "00 06, 40 46, 03 43",
        'I' => "00 06",
        'J' => "30 34 ~36 16 06",
        'K' => "00 06, 40 13 46, 03 13",
        'L' => "00 06 36",
        'M' => "06 00 34 60 66",
        'N' => "06 00 46 40",
        'O' => "20 ~00 02 04 ~06 26 ~46 44 42 ~40 20",
        'P' => "06 00 20 ~40 42 ~44 24 04",
        'Q' => "20 ~00 02 04 ~06 26 ~46 44 42 ~40 20, 35 47",
        'R' => "06 00 20 ~40 42 ~44 24 04, 24 46",
        'S' => "40 20 ~00 01 ~03 23 ~43 44 ~46 26 06",
        'T' => "00 40, 20 26",
        'U' => "00 04 ~06 26 ~46 44 40",
        'V' => "00 26 40",
        'W' => "00 16 32 56 60",
        'X' => "00 46, 40 06",
        'Y' => "00 23 40, 23 26",
        'Z' => "00 40 06 46",
        '0' => "20 ~00 02 04 ~06 26 ~46 44 42 ~40 20",
        '1' => "01 20 26, 06 46",
        '2' => "01 ~00 20 ~40 42 ~43 24 06 46",
        '3' => "00 20 ~40 41 ~43 23 13, 23 ~43 44 ~46 26 06",
        '4' => "10 04 44, 32 36",
        '5' => "40 00 03 23 ~43 44 ~46 26 06",
        '6' => "30 ~00 03 04 ~06 26 ~46 44 ~43 23 03",
        '7' => "00 40 16",
        '8' => "20 ~00 01 ~03 23 ~43 44 ~46 26 ~06 04 ~03 23 ~43 41 ~40 20",
        '9' => "16 ~46 43 42 ~40 20 ~00 02 ~03 23 43",
        ':' => "02, 05",
        '!' => "00 03, 06",
        _ => "",
    }
}

fn lines_of(letter: char) -> Vec<Vec<Vec2>> {
    let line = |stroke: &str| {
        let (mut points, mut bend) = (Vec::<Vec2>::new(), None);
        for word in stroke.split_whitespace() {
            let &[.., column, row] = word.as_bytes() else { continue };
            let point = vec2((column - b'0').into(), (row - b'0').into());
            match (word.starts_with('~'), bend.take().zip(points.last().copied())) {
                (true, _) => bend = Some(point),
                (_, None) => points.push(point),
                (_, Some((bend, from))) => points.extend((1..=STEPS_IN_A_CURVE).map(|step| {
                    let share = f32::from(step) / f32::from(STEPS_IN_A_CURVE);
                    from * (1.0 - share).powi(2)
                        + bend * 2.0 * share * (1.0 - share)
                        + point * share * share
                })),
            }
        }
        points
    };
    strokes_of(letter).split(',').map(line).collect()
}

/// Words that are laid out, and ready to paint.
pub(crate) struct Lettering {
    lines: Vec<Vec<Vec2>>,
    unit: f32,
    pub size: Vec2,
    /// Words with a letter that there are no strokes for, such as many a name, are set in type.
    in_type: Option<String>,
}

impl Lettering {
    pub(crate) fn new(text: &str, height: f32) -> Self {
        let unit = height / (HEIGHT + PEN);
        let mut left = 0.0;
        let mut lines = Vec::new();
        for letter in text.chars() {
            let own = lines_of(letter);
            let width = own.iter().flatten().map(|point| point.x).reduce(f32::max).unwrap_or(0.5);
            let place = |point: Vec2| (point + vec2(left, 0.0) + Vec2::splat(PEN / 2.0)) * unit;
            lines.extend(own.into_iter().map(|line| line.into_iter().map(place).collect()));
            left += width + GAP;
        }
        let lacks_strokes = |letter: char| letter != ' ' && strokes_of(letter).is_empty();
        let in_type = text.contains(lacks_strokes).then(|| text.into());
        Self { lines, unit, size: vec2((left - GAP + PEN) * unit, height), in_type }
    }

    /// With a `rim`, it reads over any picture.
    pub(crate) fn paint(
        &self,
        painter: &Painter,
        at: Pos2,
        anchor: Align2,
        colour: Color32,
        rim: Option<Color32>,
    ) -> Rect {
        if let Some(text) = &self.in_type {
            let write = |at, colour| {
                painter.text(at, anchor, text, FontId::proportional(self.size.y), colour)
            };
            for (rim, way) in rim.into_iter().flat_map(|rim| (0..8_u8).map(move |way| (rim, way))) {
                write(at + Vec2::angled(f32::from(way) * TAU / 8.0) * 0.5 * self.unit, rim);
            }
            return write(at, colour);
        }
        let rect = anchor.anchor_size(at, self.size);
        let rims = rim.into_iter().flat_map(|rim| [(0.55, PEN + 1.1, rim), (0.0, PEN + 1.1, rim)]);
        for (drop, pen, colour) in rims.chain([(0.0, PEN, colour)]) {
            let (corner, width) = (rect.min + vec2(0.0, drop * self.unit), pen * self.unit);
            for line in &self.lines {
                for pair in line.windows(2) {
                    painter.line_segment(
                        [corner + pair[0], corner + pair[1]],
                        Stroke::new(width, colour),
                    );
                }
                for point in line {
                    painter.circle_filled(corner + *point, width / 2.0, colour);
                }
            }
        }
        rect
    }
}

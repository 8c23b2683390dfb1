//! What can be done to a review, and the keys that do it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Back,
    On,
}

/// Something that can be shown or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// The props, through walls.
    XRay,
    Trails,
    /// Hulls, and the solids that shots meet.
    Hulls,
    /// Only what the chosen player knew.
    Knowledge,
    Ghosts,
    Inspector,
    Events,
    Scores,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    PlayOrPause,
    Reverse,
    Skip(Way),
    Step(Way),
    Speed(Way),
    Round(Way),
    Mark(Way),
    End(Way),
    Follow(Way),
    EyesOrChase,
    /// Pressed again, it goes to the next storey.
    Overview,
    Toggle(Layer),
}

/// A line of the help. Each key has the name that is printed on it.
pub struct KeyLine {
    pub keys: &'static [(&'static str, Control)],
    pub meaning: &'static str,
}

const fn line(keys: &'static [(&'static str, Control)], meaning: &'static str) -> KeyLine {
    KeyLine { keys, meaning }
}

pub const KEYS: &[KeyLine] = {
    use Control::*;
    use Way::*;
    &[
        line(&[("Space", PlayOrPause)], "play, pause"),
        line(&[("B", Reverse)], "play backwards"),
        line(&[("Down", Speed(Back)), ("Up", Speed(On))], "speed"),
        line(&[("Left", Skip(Back)), ("Right", Skip(On))], "5 seconds"),
        line(&[(",", Step(Back)), (".", Step(On))], "one tick"),
        line(&[("[", Mark(Back)), ("]", Mark(On))], "event"),
        line(&[("PageUp", Round(Back)), ("PageDown", Round(On))], "round"),
        line(&[("Home", End(Back)), ("End", End(On))], "start, end"),
        line(&[("P", Follow(Back)), ("N", Follow(On))], "follow a player"),
        line(&[("C", EyesOrChase), ("F5", EyesOrChase)], "eyes or chase"),
        line(&[("O", Overview)], "overview, next storey"),
        line(&[("X", Toggle(Layer::XRay))], "X-ray"),
        line(&[("T", Toggle(Layer::Trails))], "trails"),
        line(&[("U", Toggle(Layer::Hulls))], "hulls, hit solids"),
        line(&[("K", Toggle(Layer::Knowledge))], "what they knew"),
        line(&[("G", Toggle(Layer::Ghosts))], "ghosts of a diff"),
        line(&[("I", Toggle(Layer::Inspector))], "inspect"),
        line(&[("L", Toggle(Layer::Events))], "event list"),
        line(&[("Tab", Toggle(Layer::Scores))], "scores"),
        line(&[("H", Toggle(Layer::Help))], "these keys"),
    ]
};

impl Control {
    pub fn of_key(name: &str) -> Option<Self> {
        let mut bindings = KEYS.iter().flat_map(|line| line.keys);
        bindings.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, control)| *control)
    }

    /// Whether holding its key down should do it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Skip(_) | Self::Step(_) | Self::Mark(_) | Self::Round(_))
    }
}

impl KeyLine {
    pub fn names(&self) -> String {
        self.keys.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(" ")
    }
}

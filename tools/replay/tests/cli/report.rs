//! `ph-replay report`. What is expected of it is worked out from `ph-replay events`.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

type Rows = Vec<Vec<String>>;

/// The text of each cell, row by row, of the tables whose tag has this attribute.
fn rows(page: &str, attribute: &str) -> Rows {
    let text = |cell: &str| {
        cell.split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect::<String>()
    };
    let tables = page.split(attribute).skip(1).map(|rest| rest.split_once("</table>").unwrap().0);
    let rows = tables.flat_map(|table| table.split("<tr").skip(2));
    rows.map(|row| row.split("<td").skip(1).map(text).collect()).collect()
}

fn table(page: &str, id: &str) -> Rows {
    rows(page, &format!("id=\"{id}\">"))
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

/// Each player's name and end.
fn ends(page: &str) -> Vec<String> {
    sorted(rows(page, "class=\"lives\">").iter().map(|row| format!("{}: {}", row[0], row[2])))
}

fn time(ticks: u64) -> String {
    format!("{}:{:02}", ticks / 3600, ticks / 60 % 60)
}

fn percent(some: usize, of: usize) -> String {
    format!("{}%", (100.0 * some as f64 / of as f64).round())
}

impl Desk {
    fn page(&self) -> String {
        String::from_utf8(self.read("page.html")).unwrap()
    }

    fn report(&self, files: &str, words: &str) -> String {
        self.run(&format!("report {files} -o page.html")).says(0, words);
        self.page()
    }

    /// Records `a.rec` in the yard, and gives its report.
    fn report_of_scene(&self, scene: &str) -> String {
        fs::copy(repository().join("golden/yard.json"), self.path("yard.json")).unwrap();
        self.write("a.scene", format!("map yard.json\n{scene}"));
        self.run("record a.rec --scene a.scene").says(0, "");
        self.report("a.rec", "1 whole round")
    }
}

/// One round's events, from its start to its result.
struct Round<'a>(&'a [Value]);

fn tick(event: &Value) -> u64 {
    event["tick"].as_u64().unwrap()
}

impl<'a> Round<'a> {
    fn all_in(events: &'a [Value]) -> Vec<Self> {
        let ended = events.split_inclusive(|event| event["event"] == "round_ended");
        let start = |events: &[Value]| events.iter().position(|it| it["event"] == "round_started");
        ended.filter_map(|events| Some(Self(&events[start(events)?..]))).collect()
    }

    fn with(&self, key: &str, value: &str) -> Vec<&'a Value> {
        self.0.iter().filter(|event| event[key] == value).collect()
    }

    fn seek(&self) -> std::ops::Range<u64> {
        tick(self.with("event", "seek_started")[0])..tick(self.0.last().unwrap())
    }

    /// The first `spawned` of each player who started on this side.
    fn players(&self, side: &str) -> Vec<&'a Value> {
        self.with("side", side).into_iter().filter(|it| tick(it) == tick(&self.0[0])).collect()
    }

    /// A player's events of these names, until they first went out.
    fn of(&self, spawned: &Value, names: &[&str]) -> Vec<&'a Value> {
        let own: Vec<_> = self.0.iter().filter(|it| it["player"] == spawned["player"]).collect();
        let life = own.split_inclusive(|event| event["event"] == "out").next().unwrap();
        life.iter().copied().filter(|it| names.iter().any(|name| it["event"] == *name)).collect()
    }

    /// What a prop wore as this tick's shots were fired, which is before their own keys count.
    fn worn(changes: &[&Value], when: u64) -> Option<u64> {
        changes.iter().rfind(|change| tick(change) < when)?["kind"].as_u64()
    }
}

const CHANGES: &[&str] = &["disguised", "showed_face", "out"];

/// For each kind: how many wore it, its finds and its ticks. `None` has the finds with no disguise.
fn disguises_by_the_events(rounds: &[Round]) -> BTreeMap<Option<u64>, [u64; 3]> {
    let mut kinds: BTreeMap<Option<u64>, [u64; 3]> = BTreeMap::new();
    for round in rounds {
        for prop in round.players("props") {
            let (changes, seek) = (round.of(prop, CHANGES), round.seek());
            let worn: Vec<u64> =
                (seek.start..=seek.end).filter_map(|when| Round::worn(&changes, when)).collect();
            for kind in BTreeSet::from_iter(&worn) {
                kinds.entry(Some(*kind)).or_default()[0] += 1;
            }
            for kind in seek.filter_map(|when| Round::worn(&changes, when + 1)) {
                kinds.entry(Some(kind)).or_default()[2] += 1;
            }
            if changes.last().is_some_and(|out| out["cause"] == "found") {
                let hits: Vec<u64> = round.of(prop, &["hurt"]).into_iter().map(tick).collect();
                let chase = hits.chunk_by(|a, b| b - a <= 600).next_back().unwrap();
                let hit = chase.iter().find_map(|when| Round::worn(&changes, *when));
                kinds.entry(hit.or(worn.last().copied())).or_default()[1] += 1;
            }
        }
    }
    kinds
}

fn check_disguises(page: &str, rounds: &[Round], recording: &Path) {
    let recording = ph_recording::open(recording).unwrap();
    let content: Value = serde_json::from_str(recording.header().content.get()).unwrap();
    let mut kinds = disguises_by_the_events(rounds);
    let undisguised = kinds.remove(&None).map_or(0, |[_, finds, _]| finds);
    let expected: BTreeMap<&str, _> = kinds
        .iter()
        .map(|(kind, it)| (content["props"][kind.unwrap() as usize]["id"].as_str().unwrap(), *it))
        .collect();

    let listed = [table(page, "disguises"), table(page, "more-disguises")].concat();
    assert_eq!(listed.len(), expected.len());
    let mut merits = Vec::new();
    for row in &listed {
        let [times, finds, ticks] = expected[row[0].rsplit(' ').next().unwrap()];
        let each = ticks.checked_div(finds).map_or("never found".into(), time);
        assert_eq!(row[1..], [times.to_string(), finds.to_string(), time(ticks), each], "{row:?}");
        merits.push(ticks / (finds + 1));
    }
    assert!(merits.is_sorted_by(|a, b| a >= b));
    assert_eq!(page.contains(&format!("with no disguise: {undisguised}<")), undisguised > 0);
    let finds: u64 = listed.iter().map(|row| row[2].parse::<u64>().unwrap()).sum();
    let found: usize = rounds.iter().map(|round| round.with("cause", "found").len()).sum();
    assert!(found > 0 && finds + undisguised == found as u64);
}

fn check_win_rates(page: &str, rounds: &[Round]) {
    let [row] = table(page, "wins").try_into().unwrap();
    let sum = |count: &dyn Fn(&Round) -> usize| rounds.iter().map(count).sum::<usize>();
    assert_eq!(row[3], rounds.len().to_string());
    let wins = ["props", "hunters", "draw"].map(|side| sum(&|it| it.with("winner", side).len()));
    assert_eq!(row[5..8], wins.map(|wins| percent(wins, rounds.len())));
    assert_eq!(row[8], time((sum(&|round| round.seek().count()) / rounds.len()) as u64));

    // The events do not say who was moving, so they give only the least that can be unready.
    let props = sum(&|round| round.players("props").len());
    let bare = sum(&|round| {
        let is_bare = |prop: &&&Value| {
            let changes = round.of(prop, CHANGES);
            round.seek().take(11).all(|when| Round::worn(&changes, when).is_none())
        };
        round.players("props").iter().filter(is_bare).count()
    });
    let share = |some, of| format!("{} ({some} of {of})", percent(some, of));
    assert!((bare..=props).any(|unready| row[9] == share(unready, props)), "{row:?}");

    let lost = sum(&|round| {
        let outs = round.players("hunters").into_iter().flat_map(|it| round.of(it, &["out"]));
        outs.filter(|out| out["cause"] == "decoy").count()
    });
    assert_eq!(row[10], share(lost, sum(&|round| round.players("hunters").len())));
}

fn check_players(page: &str, rounds: &[Round], events: &[Value]) {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let name = |id: &Value| text(&events.iter().find(|it| it["player"] == *id).unwrap()["name"]);
    let mut expected = Vec::new();
    for round in rounds {
        for player in [round.players("props"), round.players("hunters")].concat() {
            let end = round.of(player, &["out"]).pop().map_or("lasted".into(), |out| {
                let how = match out["cause"].as_str().unwrap() {
                    "found" => format!("found by {}", name(&out["by"])),
                    "decoy" => "lost to the furniture".into(),
                    "shot" => "shot by the last prop".into(),
                    other => other.into(),
                };
                format!("{how} at {}", text(&out["time"]))
            });
            expected.push(format!("{}: {end}", name(&player["player"])));
        }
        for out in round.with("cause", "found") {
            let [by, who] = ["by", "player"].map(|key| name(&out[key]));
            let sign = "<span class=\"mark find\">◆</span>";
            assert!(page.contains(&format!("<li>{} {sign} {by} found {who}<", text(&out["time"]))));
        }
    }
    assert_eq!(ends(page), sorted(expected));

    for joined in events.iter().filter(|event| event["event"] == "joined") {
        let scored =
            events.iter().filter(|it| it["event"] == "scored" && it["player"] == joined["player"]);
        let points: u64 = scored.map(|event| event["points"].as_u64().unwrap()).sum();
        let name = text(&joined["name"]);
        assert!(page.contains(&format!("{name}<span class=\"note\"> bot</span><b>{points}</b>")));
    }
}

#[test]
fn each_figure_of_a_report_agrees_with_the_events() {
    let desk = Desk::new();
    let bots = "--bots 8 --rounds 3 --set hide_seconds=10 --set round_seconds=60";
    desk.run(&format!("record costly.rec {bots} --seed 2 --set decoy_penalty=1")).says(0, "");
    desk.run(&format!("record party.rec {bots} --seed 3 --set preset=party")).says(0, "");
    for file in ["match.rec", "costly.rec", "party.rec"] {
        let page = desk.report(file, "1 recording");
        let events = desk.run(&format!("events {file}")).lines(0);
        let rounds = Round::all_in(&events);
        check_disguises(&page, &rounds, &desk.path(file));
        check_win_rates(&page, &rounds);
        check_players(&page, &rounds, &events);
    }
}

/// Ann does one thing in the hide and another in the seek, and is then found. Gives each disguise
/// with its finds.
fn finds_after(hide: &str, seek: &str) -> Vec<String> {
    let page = Desk::new().report_of_scene(&format!(
        "set hide_seconds=5\nann joins as prop\nbob joins as hunter\n\
         wait for round_started\n{hide}\nwait for seek_started\nbob runs to 0 4\n{seek}\n\
         bob shoots ann 9 times\nwait for round_ended winner=hunters"
    ));
    let finds = table(&page, "disguises")
        .into_iter()
        .map(|row| format!("{} {}", row[0].rsplit("furniture_").next().unwrap(), row[2]));
    sorted(finds.chain(page.contains("with no disguise: 1<").then(|| "nothing 1".into())))
}

#[test]
fn a_find_counts_against_the_disguise_that_was_hit_though_the_prop_has_changed_since() {
    let sofa = "ann becomes furniture_lounge_sofa";
    assert_eq!(finds_after(sofa, "bob shoots ann 2 times\nann shows face"), ["lounge_sofa 1"]);
    assert_eq!(
        finds_after(sofa, "bob shoots ann 2 times\nann becomes furniture_chair"),
        ["chair 0", "lounge_sofa 1"]
    );
}

#[test]
fn a_prop_who_got_away_is_found_in_the_disguise_that_they_wore_last() {
    let (sofa, hit) = ("ann becomes furniture_lounge_sofa", "bob shoots ann 2 times");
    assert_eq!(finds_after(sofa, &format!("{hit}\nann shows face\nwait 11")), ["lounge_sofa 1"]);
    assert_eq!(
        finds_after(sofa, &format!("{hit}\nann becomes furniture_chair\nwait 11")),
        ["chair 1", "lounge_sofa 0"]
    );
}

#[test]
fn a_disguise_that_came_off_before_the_seek_takes_no_find() {
    let hide = "ann becomes furniture_chair\nann shows face";
    assert_eq!(finds_after(hide, "bob shoots ann"), ["nothing 1"]);
}

#[test]
fn a_prop_is_ready_only_if_disguised_and_still_and_a_bot_that_is_taken_over_counts_once() {
    let page = Desk::new().report_of_scene(
        "set hide_seconds=6 round_seconds=10 players_per_hunter=9\n\
         ann joins as prop\ncat joins as prop\nbob joins as hunter\nwait for round_started\n\
         dot joins as bot\nwait for dot spawned\ndot becomes furniture_books\n\
         ann becomes furniture_chair\nwait for seek_started\nwait 4.5\neve joins\n\
         wait for round_ended",
    );
    assert_eq!(table(&page, "wins")[0][9], "33% (1 of 3)");
    assert!(
        table(&page, "disguises").iter().map(|row| &row[1..4]).eq([["1", "0", "0:10"]; 2].iter())
    );
    assert_eq!(ends(&page)[3..], ["dot: taken over by eve at 0:10", "eve: lasted"]);
}

#[test]
fn a_player_whom_an_admin_brings_back_is_not_told_of_as_out() {
    let desk = Desk::new();
    fs::copy(repository().join("golden/admin.rec"), desk.path("a.rec")).unwrap();
    let kit = ends(&desk.report("a.rec", "1 whole round")).pop().unwrap();
    assert!(kit.starts_with("kit: put out by an admin at ") && kit.ends_with(", then lasted"));
}

#[test]
fn a_report_of_a_folder_counts_each_match_once_and_adds_up_the_setups() {
    let desk = Desk::new();
    desk.write("copy.rec", desk.read("match.rec"));
    desk.run(
        "record short.rec --bots 4 --rounds 3 --seed 1 --set hide_seconds=9 --set round_seconds=5",
    )
    .says(0, "");
    let page = desk.report(".", "2 recordings, 5 whole rounds");

    let events: Vec<Value> = ["match", "short"]
        .iter()
        .flat_map(|name| desk.run(&format!("events {name}.rec")).lines(0))
        .collect();
    let count = |key: &str, value: &str| events.iter().filter(|event| event[key] == value).count();
    let wins = table(&page, "wins");
    assert_eq!(wins.iter().map(|row| row[1].as_str()).collect::<Vec<_>>(), ["9 s", "12 s", "5"]);
    assert_eq!(wins[2][3..5], ["props", "hunters"].map(|side| percent(count("winner", side), 5)));
    assert_eq!(page.matches("<td>found by").count(), count("cause", "found"));
    assert!(
        page.matches("<circle class=\"hide\"").count() >= 10
            && !page.contains("http:")
            && !page.contains("src=")
    );
}

#[test]
fn a_report_counts_a_round_once_however_it_is_copied_or_cut_and_never_a_part_of_one() {
    let desk = Desk::new();
    let bytes = desk.read("match.rec");
    desk.write("most.rec", &bytes[..bytes.len() * 3 / 4]);
    desk.run("cut match.rec --round 2 -o second.rec").says(0, "");
    desk.run("cut match.rec --from 20 -o late.rec").says(0, "");
    for files in ["second.rec match.rec", "match.rec most.rec", "most.rec late.rec second.rec"] {
        desk.run(&format!("report {files} -o page.html")).says(0, "2 whole rounds");
    }
    desk.run("report late.rec -o page.html").says(0, "1 whole round");
}

#[test]
fn the_longest_copy_of_a_match_is_shown_in_either_order_and_the_other_is_named() {
    let desk = Desk::new();
    let bytes = desk.read("match.rec");
    desk.write("most.rec", &bytes[..bytes.len() * 3 / 4]);
    desk.run("cut match.rec --round 1 -o first.rec").says(0, "");
    desk.run("cut match.rec --from 20 --to 30 -o moment.rec").says(0, "");
    desk.run("cut match.rec --from 1 -o nearly.rec").says(0, "");
    for (short, long) in
        [("first", "most"), ("most", "match"), ("moment", "first"), ("nearly", "match")]
    {
        for files in [format!("./{short}.rec ./{long}.rec"), format!("./{long}.rec ./{short}.rec")]
        {
            let warning = format!("{short}.rec is left out, since all of it is in ./{long}.rec");
            let page = desk.report(&files, &warning);
            assert_eq!(page.matches("<details class=\"match\"").count(), 1);
            assert!(page.contains(&format!("<li>{short}.rec: all of it is in {long}.rec<")));
        }
    }
}

#[test]
fn a_file_with_anything_of_its_own_is_shown() {
    let desk = Desk::new();
    desk.run("cut match.rec --round 1 -o first.rec").says(0, "");
    desk.run("cut match.rec --to 30 -o start.rec").says(0, "");
    desk.report("first.rec start.rec", "2 recordings, 1 whole round");
    // These have the same map, settings and ticks, and no round to tell them apart by.
    for seed in [1, 2] {
        let short = "--bots 4 --rounds 1 --set warmup_seconds=1 --set hide_seconds=4";
        desk.run(&format!("record all.rec {short} --set round_seconds=1 --seed {seed}"))
            .says(0, "");
        desk.run(&format!("cut all.rec --to 3 -o {seed}.rec")).says(0, "");
    }
    desk.report("1.rec 2.rec", "2 recordings, 0 whole rounds");
}

#[test]
fn a_damaged_round_is_not_counted_and_a_sound_copy_is_preferred() {
    let desk = Desk::new();
    let mut bytes = desk.read("match.rec");
    let in_a_round = bytes.len() * 3 / 4;
    bytes[in_a_round] ^= 1;
    desk.write("bad.rec", bytes);
    desk.run("report bad.rec -o page.html").says(2, "1 whole round");
    assert!(desk.page().contains("A part of it is missing"));
    let page = desk.report("bad.rec match.rec", "1 recording, 2 whole rounds");
    assert!(page.contains("<li>bad.rec: all of it is in match.rec<"));
}

#[test]
fn a_report_goes_on_past_a_file_that_cannot_be_read_and_names_it_without_its_folder() {
    let desk = Desk::new();
    fs::create_dir(desk.path("private")).unwrap();
    desk.write("private/junk.rec", "junk");
    desk.run("report private private/gone.rec match.rec -o page.html")
        .says(2, "junk.rec: this is not a recording")
        .says(2, "1 recording");
    let page = desk.page();
    assert!(
        page.contains("<li>junk.rec: this is not a recording") && page.contains("<li>gone.rec: ")
    );
    assert!(!page.contains("private"));
}

#[test]
fn storeys_and_players_are_labelled_in_text_that_does_not_shrink_with_the_screen() {
    let page = Desk::new().report("match.rec", "2 whole rounds");
    for storey in [1, 2] {
        assert_eq!(page.matches(&format!("<figcaption>Storey {storey}")).count(), 2);
    }
    for round in page.split("<h3>").skip(1) {
        for row in rows(round, "class=\"lives\">") {
            assert!(round.contains(&format!(">{}</text>", row[0])), "{row:?}");
        }
    }
    // What is inside a `viewBox` is scaled with it.
    let scaled = page.split("viewBox").skip(1).map(|rest| rest.split_once("</svg>").unwrap().0);
    assert_eq!(scaled.map(|it| it.contains("<text")).collect::<Vec<_>>(), [false; 4]);
    // On a narrow screen the row of headings is hidden.
    let wins = page.split_once("id=\"wins\"").unwrap().1.split_once("</table>").unwrap().0;
    assert_eq!(wins.matches("data-label").count(), 9);
}

#[test]
fn a_report_times_a_hide_and_keeps_what_users_wrote_as_text() {
    let desk = Desk::new();
    let yard = fs::read_to_string(repository().join("golden/yard.json")).unwrap();
    desk.write(
        "yard.json",
        yard.replacen('{', r#"{"name": "<script>alert(1)</script>\u001b[2J","#, 1),
    );
    let scene = "map yard.json\nset hide_seconds=5 round_seconds=20\n\
                 ann joins as prop\nbob joins as hunter\n\
                 wait for round_started\nann becomes furniture_chair\nwait for round_ended";
    desk.write("a.scene", scene);
    desk.run("record a.rec --scene a.scene").says(0, "");
    desk.run("report a.rec -o page.html").says(0, "1 recording, 1 whole round");
    let page = String::from_utf8(desk.read("page.html")).unwrap();
    assert_eq!(
        table(&page, "disguises"),
        [["Chair furniture_chair", "1", "0", "0:20", "never found"]]
    );
    assert!(
        page.contains("&lt;script&gt;alert(1)")
            && !page.contains("<script")
            && !page.contains('\x1b')
    );
    assert!(!desk.run("view a.rec").says(0, "<script>").out.contains('\x1b'));
}

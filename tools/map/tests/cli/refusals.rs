use crate::{Folder, LAWN};

fn refusal(plan: &str) -> String {
    let outcome = Folder::new().build(plan);
    assert_eq!((outcome.code, outcome.out.as_str()), (2, ""), "{}", outcome.err);
    outcome.err
}

#[test]
fn a_broken_line_is_named_with_its_cause_and_the_nearest_word() {
    for (lines, message) in [
        ("rom a 0 0 4 4", r#"line 5: "rom" is no known statement; did you mean "room"?"#),
        ("put chiar 0 0", r#"line 5: "chiar" is no known prop or group; did you mean "chair"?"#),
        (
            "ground gras 0 0 1 1",
            r#"line 5: "gras" is no known material or look; did you mean "grass"?"#,
        ),
        ("put chair 0 0 nroth", r#"line 5: "nroth" is no known side; did you mean "north"?"#),
        ("sun pich=3", r#"line 5: "pich" is no known option of `sun`; did you mean "pitch"?"#),
        (
            "put sofa 0 0",
            r#"line 5: "sofa" is no known prop or group; did you mean "lounge_sofa"?"#,
        ),
        (
            "room a 0 0 6 6\ndoor south 3\nwindow south 3",
            "line 7: at 3 it overlaps the door of line 6",
        ),
        ("room a 0 0 6 6\nwindow south 2 3", "line 6: at 3 it overlaps the window of line 6"),
        (
            "room a 0 0 6 6\nwindow east 3\nroom b 6 0 9 6\ndoor west 2.2",
            "line 8: at 2.2 it overlaps the window of line 6",
        ),
        ("put chair 0", "line 5: too few words; write: put THINGS X Z [FACING]"),
        ("put chair 0 0 0 0", r#"line 5: "0" is not expected here"#),
        ("put chair nan 0", r#"line 5: "nan" is not a number"#),
        ("put chair 1e30 0", "line 5: 1e30 is not from -2000 to 2000"),
        ("put chair 50 0", "line 5: there is nothing to stand on at 50 0"),
        ("box wood 0 0 0 2 2 2\nput chair 0 0", "line 6: 0 0 is inside something solid"),
        ("look a paint:red", r#"line 5: "red" is not a colour"#),
        ("blurb \"open", "line 5: a quote is never closed"),
        ("door north 0", "line 5: this needs a room"),
        ("room a 0 0 4 4\ndoor north 3.9", "line 6: at 3.9 it does not fit in that wall of \"a\""),
        (
            "room a 0 0 4 4\nstorey 3\nroom b 0 0 4 4",
            "line 7: it overlaps \"a\"; a room on top of that needs `storey 3.2`",
        ),
        ("stairs wood 0 0 2 2 north", "line 5: to rise that far, stairs must be 3.36 m long"),
        ("on books", "line 5: this must follow a line that places"),
        ("group g\nput chair 0 0", "line 5: the group \"g\" has no `end`"),
        (
            "group g\nput x 0 0\nend\nput g 0 0",
            "line 8: in the group \"g\": line 6: \"x\" is no known",
        ),
        ("scatter bathtub 0 0 1 1 5", "line 5: there is room for only 1 of the 5"),
        ("spawn props 90 90", "line 5: there is no free floor within 4.8 m"),
        ("put \u{1b}[2J 0 0", r#"line 5: "\u{1b}[2J" is no known"#),
    ] {
        let error = refusal(&format!("{LAWN}{lines}"));
        assert!(error.starts_with(&format!("error: a.plan: {message}")), "{error}");
    }
}

#[test]
fn a_plan_without_its_name_or_spawns_is_told_what_to_add() {
    assert!(refusal("").contains("needs a line such as: map my_map"));
    assert!(refusal("map a\nground grass 0 0 9 9\nspawn props 1 1").contains("spawn hunters 0 0"));
}

#[test]
fn a_plan_past_a_limit_is_refused_by_that_limit() {
    let rooms: String = (0..201).map(|n| format!("room r{n} {n} 0 {} 1\n", n + 1)).collect();
    for (lines, limit) in [
        ("grid books -9 -9 9 9 100 100", "5000 props"),
        ("group b\nbox wood 0 0 0 1 1 1\nend\ngrid b -99 -99 99 99 80 80 y=0", "5000 boxes"),
        ("group l\nlight 0 1 0\nend\ngrid l -9 -9 9 9 40 40", "1024 lights"),
        ("group a\nend\ngroup b\nrow a 0 0 1 1 999\nend\nrow b 0 0 1 1 999", "100000 statements"),
        ("group a\nput a 0 0\nend\nput a 0 0", "8 deep"),
        ("spawn props 0 0 count=300", "256 spawns"),
        ("box wood 1999 0 0 9 1 1", "2000 m"),
        (&rooms, "200 rooms"),
        (&"#".repeat(2001), "2000 letters"),
        (&"\n".repeat(1_000_000), "1 MB"),
    ] {
        let error = refusal(&format!("{LAWN}{lines}"));
        assert!(error.contains(&format!("the limit of {limit}")), "{error}");
    }
}

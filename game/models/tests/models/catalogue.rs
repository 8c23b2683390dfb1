use glam::{Vec2, Vec3};
use ph_models::{Detail, Mesh, Model, gear, misfits, prop, props};

const BODY: [&str; 11] = [
    "head",
    "hair",
    "beard",
    "cap",
    "mask",
    "torso",
    "vest",
    "upper_arm",
    "forearm",
    "thigh",
    "shin",
];
const WEAPONS: [&str; 3] = ["smg", "shotgun", "hatchet"];

fn every_mesh() -> impl Iterator<Item = (String, Mesh)> {
    let gear = BODY.into_iter().chain(WEAPONS).map(|id| gear(id).unwrap());
    props().iter().chain(gear).flat_map(|model| {
        [Detail::Near, Detail::Far]
            .map(|detail| (format!("{} {detail:?}", model.id), model.mesh(detail)))
    })
}

fn is_solid_at(model: &Model, point: Vec3) -> bool {
    model.solids().iter().any(|[min, max]| point.cmpge(*min).all() && point.cmple(*max).all())
}

#[test]
fn every_prop_that_maps_use_is_found_by_its_id() {
    assert_eq!(props().len(), 163);
    assert!(props().iter().all(|model| prop(&model.id).is_some()));
    assert_eq!(prop("furniture_chair").unwrap().size, Vec3::new(0.46, 1.081, 0.46));
    assert!(!prop("furniture_ceiling_fan").unwrap().is_wearable);
    assert!(prop("head").is_none() && gear("furniture_chair").is_none());
}

#[test]
fn every_prop_fits_its_size_and_its_solids() {
    let named = |model: &Model| {
        let misfits = misfits(&model.mesh(Detail::Near), model.size, &model.solids());
        (!misfits.is_empty()).then(|| format!("{}: {misfits:?}", model.id))
    };
    let found: Vec<String> = props().iter().filter_map(named).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn from_afar_a_prop_is_about_as_big_and_still_stands_on_the_floor() {
    let keeps_size = |model: &&Model| {
        let vertices = model.mesh(Detail::Far).vertices;
        let ends = [Vec3::min, Vec3::max];
        let [min, max] =
            ends.map(|end| vertices.iter().map(|vertex| vertex.position).reduce(end).unwrap());
        let slack = (model.size * 0.15).max(Vec3::splat(0.05));
        min.y < 0.02 && (max - min - model.size).abs().cmple(slack).all()
    };
    let shrunk: Vec<_> =
        props().iter().filter(|model| !keeps_size(model)).map(|model| &model.id).collect();
    assert!(shrunk.is_empty(), "{shrunk:?}");
}

#[test]
fn a_dozen_solids_at_most_reach_every_side_of_the_size() {
    for model in props() {
        let solids = model.solids();
        let min = solids.iter().map(|solid| solid[0]).reduce(Vec3::min).unwrap();
        let max = solids.iter().map(|solid| solid[1]).reduce(Vec3::max).unwrap();
        assert!(solids.len() <= 12 && min.y == 0.0, "{}", model.id);
        assert!(min.abs_diff_eq(model.size * Vec3::new(-0.5, 0.0, -0.5), 0.001), "{}", model.id);
        assert!(max.abs_diff_eq(model.size * Vec3::new(0.5, 1.0, 0.5), 0.001), "{}", model.id);
    }
}

#[test]
fn there_is_air_under_tables_and_beside_trunks() {
    for model in props() {
        let is_table = model.id.starts_with("furniture_table") && !model.id.ends_with("round");
        if is_table || ["furniture_desk", "furniture_chair"].contains(&model.id.as_str()) {
            assert!(!is_solid_at(model, Vec3::new(0.0, 0.1, 0.0)), "{}", model.id);
        }
        if model.id.starts_with("nature_tree") {
            assert!(is_solid_at(model, Vec3::Y), "{}", model.id);
            assert!(!is_solid_at(model, Vec3::new(0.5, 1.0, 0.0)), "{}", model.id);
        }
    }
}

#[test]
fn what_maps_stand_things_on_is_solid_to_the_top() {
    for name in ["desk", "desk_corner", "side_table", "table_cloth", "table_round", "kitchen_stove"]
    {
        let model = prop(&format!("furniture_{name}")).unwrap();
        assert!(is_solid_at(model, Vec3::Y * (model.size.y - 0.001)), "{name}");
    }
}

#[test]
fn triangles_stay_within_what_a_software_rasteriser_can_draw() {
    for (detail, mean_max, max) in [(Detail::Near, 450, 1500), (Detail::Far, 110, 300)] {
        let counts: Vec<usize> =
            props().iter().map(|model| model.mesh(detail).triangles.len()).collect();
        assert!(counts.iter().all(|count| (1..=max).contains(count)), "{detail:?}");
        assert!(counts.iter().sum::<usize>() <= mean_max * counts.len(), "{detail:?}");
    }
}

#[test]
fn normals_are_unit_length_and_agree_with_the_winding() {
    for (name, mesh) in every_mesh() {
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize]);
            let facing = (b.position - a.position).cross(c.position - a.position);
            assert!(a.normal.is_normalized(), "{name}");
            assert!(facing.dot(a.normal + b.normal + c.normal) > 0.0, "{name} at {}", a.position);
        }
    }
}

/// Whether two triangles face the same way, lie within half a millimetre and share some area.
fn would_flicker(first: [Vec3; 3], second: [Vec3; 3]) -> bool {
    let normal = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).normalize();
    let up = normal(first);
    if second.iter().any(|point| (*point - first[0]).dot(up).abs() > 0.0005)
        || up.dot(normal(second)) < 0.999
    {
        return false;
    }
    let u = up.any_orthonormal_vector();
    let flat =
        |corners: [Vec3; 3]| corners.map(|point| Vec2::new(point.dot(u), point.dot(up.cross(u))));
    let parts = |edges: [Vec2; 3], other: [Vec2; 3]| {
        (0..3).any(|side| {
            let along = (edges[(side + 1) % 3] - edges[side]).normalize();
            other.iter().all(|point| along.perp_dot(*point - edges[side]) < 0.001)
        })
    };
    !parts(flat(first), flat(second)) && !parts(flat(second), flat(first))
}

#[test]
fn no_two_colours_share_a_surface() {
    let mut found = Vec::new();
    for (name, mesh) in every_mesh() {
        let face = |triangle: &[u32; 3]| {
            let corners = triangle.map(|index| mesh.vertices[index as usize]);
            (corners[0].colour, corners.map(|corner| corner.position))
        };
        let faces: Vec<_> = mesh.triangles.iter().map(face).collect();
        let clash = faces.iter().enumerate().find(|(index, first)| {
            faces[..*index]
                .iter()
                .any(|second| first.0 != second.0 && would_flicker(first.1, second.1))
        });
        found.extend(clash.map(|(_, face)| format!("{name}: {face:.3?}")));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn only_shirts_and_hair_are_pure_grey() {
    for id in BODY.into_iter().chain(WEAPONS) {
        let vertices = gear(id).unwrap().mesh(Detail::Near).vertices;
        let has_grey = vertices.iter().any(|vertex| vertex.colour == [vertex.colour[0]; 3]);
        assert_eq!(
            has_grey,
            ["hair", "beard", "torso", "upper_arm", "forearm"].contains(&id),
            "{id}"
        );
    }
}

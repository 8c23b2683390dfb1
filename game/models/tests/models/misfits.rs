use glam::Vec3;
use ph_models::{Detail, Mesh, misfits, prop};

/// The one misfit of a dining table whose size and solids have been changed.
fn misfit_of_table(change: impl Fn(&mut Vec3, &mut Vec<[Vec3; 2]>)) -> String {
    let table = prop("furniture_table").unwrap();
    let (mut size, mut solids) = (table.size, table.solids());
    change(&mut size, &mut solids);
    let mut found = misfits(&table.mesh(Detail::Near), size, &solids);
    assert_eq!(found.len(), 1, "{found:?}");
    found.remove(0)
}

#[test]
fn a_mesh_that_does_not_fill_its_size_is_a_misfit() {
    assert!(misfit_of_table(|size, _| size.z += 0.1).starts_with("the model spans z"));
}

#[test]
fn a_solid_outside_the_size_is_a_misfit() {
    assert_eq!(
        misfit_of_table(|_, solids| solids[0][1].y += 0.01),
        "solid 1 reaches outside the size"
    );
}

#[test]
fn a_surface_that_shots_would_pass_through_is_a_misfit() {
    let misfit = misfit_of_table(|_, solids| solids.retain(|[min, _]| min.y == 0.0));
    assert!(misfit.ends_with("of the surface is in or near a solid"));
}

#[test]
fn a_solid_of_air_is_a_misfit() {
    assert_eq!(misfit_of_table(|_, solids| solids[0][0].y = 0.0), "solid 1 is mostly empty air");
}

#[test]
fn a_solid_that_is_inside_out_is_a_misfit() {
    assert_eq!(
        misfit_of_table(|_, solids| solids.push([Vec3::Y / 2.0, Vec3::ZERO])),
        "solid 6 has no volume"
    );
}

#[test]
fn an_empty_mesh_is_a_misfit() {
    assert_eq!(misfits(&Mesh::default(), Vec3::ONE, &[]), ["the model has no triangles"]);
}

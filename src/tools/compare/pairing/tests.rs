use super::*;

fn output<const N: usize>(name: &str, value: impl Fn([f32; 5]) -> [f32; N]) -> Output {
    let mut random = fastrand::Rng::with_seed(7);
    let values = (0..50).map(|_| {
        let value = value([(); 5].map(|_| 4.0 * random.f32() - 2.0));
        std::array::from_fn(|at| value.get(at).copied().unwrap_or(0.0))
    });
    Output {
        name: name.into(),
        components: N,
        values: values.collect(),
    }
}

fn unit([x, y, z, ..]: [f32; 5]) -> [f32; 3] {
    [x, y, z].map(|each| each / (x * x + y * y + z * z).sqrt())
}

fn originals() -> [Output; 2] {
    [
        output("OUT.uv", |[.., u, v]| [u, v, 0.0, 1.0]),
        output("OUT.N", unit),
    ]
}

#[test]
fn a_port_may_rename_and_repack_its_outputs() {
    let packed = [
        output("a", |all| {
            [all[3], unit(all)[0], unit(all)[1], unit(all)[2]]
        }),
        output("b", |[x, .., v]| [x * x, v]),
    ];
    assert!(mismatches(&originals(), &packed).is_empty());
    assert_eq!(twin(&originals()[1], &packed).unwrap().first, 1);
    let without_normal = [output("st", |[.., u, v]| [u, v])];
    assert!(mismatches(&originals(), &without_normal).is_empty());
}

#[test]
fn a_plain_slip_is_named_with_its_components() {
    type Slip = fn([f32; 3], [f32; 5]) -> [f32; 3];
    let slips: [(Slip, Option<Relation>, &[usize]); 6] = [
        (|[x, y, z], _| [x, -y, z], Some(Relation::Negated), &[1]),
        (
            |[x, y, z], _| [x, 1.0 - y, z],
            Some(Relation::OneMinus),
            &[1],
        ),
        (
            |[x, y, z], _| [x, z, y],
            Some(Relation::Swizzled(vec![0, 2, 1])),
            &[1, 2],
        ),
        (
            |_, [x, y, z, ..]| [x, y, z],
            Some(Relation::Unnormalised),
            &[0, 1, 2],
        ),
        (
            |unit, _| unit.map(|it| 0.5 * it),
            Some(Relation::Scaled(0.5)),
            &[0, 1, 2],
        ),
        (|[x, y, z], _| [x, y, z + x], None, &[2]),
    ];
    let originals = originals();
    for (slip, relation, components) in slips {
        let ports = [
            output("st", |[.., u, v]| [u, v]),
            output("facing", |all| slip(unit(all), all)),
        ];
        let [found] = &mismatches(&originals, &ports)[..] else {
            panic!("{relation:?} should give one mismatch");
        };
        let names = [found.original.name(), found.port.name()];
        assert_eq!(names, ["OUT.N", "facing"]);
        assert_eq!(
            (&found.relation, &found.components[..]),
            (&relation, components)
        );
        assert!(found.is_certain);
    }
}

#[test]
fn the_wrong_half_of_a_split_output_is_named() {
    let original = [output("layers", |[x, y, z, w, _]| [x, y, z, w])];
    let split = |sign: f32| {
        [
            output("a", |[x, y, ..]| [x, y]),
            output("b", |[_, _, z, w, _]| [sign * z, sign * w]),
        ]
    };
    assert!(mismatches(&original, &split(1.0)).is_empty());
    let wrong = split(-1.0);
    let found = &mismatches(&original, &wrong)[0];
    assert_eq!(
        [found.original.name(), found.port.name()],
        ["layers.zw", "b"]
    );
}

#[test]
fn prefixes_and_case_do_not_part_namesakes() {
    assert!(are_namesakes("OUT.WorldNormal", "v_world_normal"));
    assert!(are_namesakes("oUv", "uv") && !are_namesakes("uv", "v"));
}

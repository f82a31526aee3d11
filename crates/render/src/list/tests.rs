use super::*;
use crate::{
    Texture,
    material::{Run, Source},
};
use bytemuck::Zeroable;
use njin_core::Rng;
use proptest::{prelude::*, test_runner::RngSeed};

#[derive(Clone, Copy)]
struct Item {
    layer: i16,
    y: Option<f32>,
    sequence: u64,
    alone: bool,
}

impl Item {
    fn material(self) -> Material {
        let source = if self.alone {
            Source::Standalone(Texture::WHITE)
        } else {
            Source::Atlas
        };
        Material {
            source,
            ..Material::DEFAULT
        }
    }
}

/// Checks the sorter against the standard library's stable sort: in a first frame, and in one that
/// is grouped by the last one's splitters. Each is written twice, as for a screenshot.
fn assert_sorts(items: &[Item]) -> Vec<Run> {
    let row = |number: usize| {
        let (item, tint) = (items[number], number as u32);
        (
            Order::new(item.layer, item.y, item.sequence),
            Instance {
                tint,
                ..Instance::zeroed()
            },
            item.material(),
        )
    };
    let refill = |list: &mut List| {
        let table = items.len() * 3 / 4;
        list.clear();
        list.fill(table, |rows, writer| {
            rows.map(row)
                .for_each(|(order, instance, material)| writer.push(order, instance, || material));
        });
        (table..items.len())
            .map(row)
            .for_each(|(order, instance, material)| list.push(order, instance, &material));
    };
    let mut list = List::default();
    let mut expected: Vec<_> = (0..items.len()).collect();
    let rank = |number: &usize| {
        (
            items[*number].layer,
            items[*number].y,
            items[*number].sequence,
        )
    };
    expected.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap());

    let (mut sorter, mut runs) = (Sorter::default(), Vec::new());
    for turn in 0..4 {
        if turn % 2 == 0 {
            refill(&mut list);
        }
        let mut written = vec![Instance::zeroed(); items.len()];
        let out = wgpu::WriteOnly::from_mut(bytemuck::cast_slice_mut(&mut written));
        runs.clear();
        sorter.write(&mut list, 7, out, &mut runs);
        assert!(
            written
                .iter()
                .map(|instance| instance.tint as usize)
                .eq(expected.iter().copied())
        );
        let covered = runs
            .iter()
            .flat_map(|run| run.instances.clone().map(move |at| (at, run)));
        let covered = covered.map(|(at, run)| (at, run.layer, run.material));
        assert!(covered.eq((7..).zip(&expected).map(|(at, &n)| (
            at,
            items[n].layer,
            items[n].material()
        ))));
    }
    runs
}

#[test]
fn a_long_list_of_one_material_is_one_run_in_or_out_of_order() {
    let item = |sequence| Item {
        layer: 0,
        y: None,
        sequence,
        alone: false,
    };
    let mut items: Vec<_> = (0..40_000).map(item).collect();
    assert_eq!(assert_sorts(&items).len(), 1);
    items.reverse();
    assert_eq!(assert_sorts(&items).len(), 1);
}

#[test]
fn tables_that_are_each_in_order_are_interleaved() {
    let mut rng = Rng::new(1);
    for (tables, y) in [(2, None), (3, None), (9, None), (2, Some(1.0))] {
        // Some share a sequence number, as the calls of one `sprites` do.
        let mut items: Vec<_> = (0..40_000)
            .map(|it| (rng.range(0..tables), it / 2))
            .collect();
        items.sort_unstable();
        let item = |(_, sequence)| Item {
            layer: 0,
            y,
            sequence,
            alone: false,
        };
        let items: Vec<_> = items.into_iter().map(item).collect();
        assert_eq!(assert_sorts(&items).len(), 1);
    }
    let table = |first| (0..Chunk::CAPACITY as u64).map(move |it| first + it / 3 * 2);
    let item = |sequence| Item {
        layer: 0,
        y: None,
        sequence,
        alone: false,
    };
    assert_sorts(
        &[1, 0, 1]
            .into_iter()
            .flat_map(table)
            .map(item)
            .collect::<Vec<_>>(),
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn order_is_layer_then_y_then_age_then_call_order(
        seed: u64,
        count in prop_oneof![0_usize..600, 8000_usize..40_000],
        layers in 0_i16..3,
        distinct_ys in prop_oneof![Just(1), Just(4), Just(100_000)],
        age_bits in prop_oneof![Just(0), Just(12), Just(48)],
        alone_share in prop_oneof![Just(0.0), Just(0.01)],
    ) {
        let mut rng = Rng::new(seed);
        let items: Vec<_> = (0..count).map(|_| {
            let layer = rng.range(-layers..=layers);
            let y = rng.range(0..distinct_ys) as f32 * if rng.chance(0.5) { 0.37 } else { -0.37 };
            let (sequence, alone) = (rng.range(0..1 << age_bits), rng.chance(alone_share));
            Item { layer, y: (layer % 2 == 0).then_some(y), sequence, alone }
        }).collect();
        assert_sorts(&items);
    }
}

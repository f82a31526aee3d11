//! A test that both whole games share: saved at any tick, a game goes on as if it had not been.

use njin::prelude::*;

/// Ticks to compare after each load.
const TICKS: usize = 120;

/// What is compared on each tick.
#[derive(Debug)]
pub(crate) struct View {
    /// These must be the same, as must the solids.
    pub(crate) counts: Vec<usize>,
    /// These must be within a tenth of a pixel.
    pub(crate) places: Vec<Vec2>,
}

pub(crate) struct RoundTrip<'a> {
    /// Starts the game with its saves in this folder.
    pub(crate) start: &'a dyn Fn(&std::path::Path) -> Result<Headless>,
    /// Puts the game somewhere worth saving, before the random play of a round.
    pub(crate) stage: &'a dyn Fn(&mut Headless, u32) -> Result,
    /// Each key, with the chances in a hundred that a tick presses and releases it.
    pub(crate) keys: &'a [(Key, [u32; 2])],
    pub(crate) view: fn(&mut Context) -> View,
    /// In pixels. The camera moves by frames, and a hit-stop leaves them out of step with ticks.
    pub(crate) camera_tolerance: f32,
}

type Tick = (View, Vec2);

impl RoundTrip<'_> {
    /// Ten rounds, each of which goes on from the last one's load.
    pub(crate) fn check(&self, seed: u64) -> Result {
        let (folder, rng) = (tempfile::tempdir()?, &mut Rng::new(seed));
        let mut game = (self.start)(folder.path())?;
        let mut compared = 0;
        for round in 0..10 {
            (self.stage)(&mut game, round)?;
            let ticks = rng.range(1..60);
            let warm_up = self.random_input(rng, vec![false; self.keys.len()], ticks);
            let held = &warm_up[self.play(&mut game, &warm_up)?.len().max(1) - 1];
            game.context().save("test")?;
            let input = self.random_input(rng, held.clone(), TICKS);
            let expected = self.play(&mut game, &input)?;
            compared += expected.len();

            let mut fresh = (self.start)(folder.path())?;
            for (run, game) in [("the same run", &mut game), ("another run", &mut fresh)] {
                self.hold(game, held);
                game.step()?;
                game.context().load("test")?;
                let loaded = self.play(game, &input)?;
                assert_eq!(loaded.len(), expected.len(), "round {round}, {run}");
                for (tick, (loaded, expected)) in loaded.iter().zip(&expected).enumerate() {
                    let at = format!("round {round}, {run}, tick {tick}");
                    self.compare(loaded, expected, &at);
                }
            }
            if round % 2 == 1 {
                game = fresh;
            }
            self.hold(&mut game, &vec![false; self.keys.len()]);
            while game.context().scenes.is_fading() {
                game.step()?;
            }
        }
        assert!(compared > 8 * TICKS, "only {compared} ticks were compared");
        Ok(())
    }

    fn compare(&self, (loaded, camera): &Tick, (expected, expected_camera): &Tick, at: &str) {
        assert_eq!(loaded.counts, expected.counts, "{at}");
        assert_eq!(loaded.places.len(), expected.places.len(), "{at}");
        for (place, expected) in loaded.places.iter().zip(&expected.places) {
            assert!(
                place.distance(*expected) < 0.1,
                "{at}: {place} is not {expected}"
            );
        }
        let apart = camera.distance(*expected_camera);
        assert!(
            apart < self.camera_tolerance,
            "{at}: the cameras are {apart} apart"
        );
    }

    /// The first tick changes nothing, since a scene switch discards presses.
    fn random_input(&self, rng: &mut Rng, held: Vec<bool>, ticks: usize) -> Vec<Vec<bool>> {
        let next = |held: &Vec<bool>| {
            let each = held.iter().zip(self.keys);
            let flip = |(&is_down, (_, chances)): (&bool, &(Key, [u32; 2]))| {
                is_down ^ (rng.range(0..100_u32) < chances[usize::from(is_down)])
            };
            Some(each.map(flip).collect())
        };
        std::iter::successors(Some(held), next)
            .take(ticks)
            .collect()
    }

    fn hold(&self, game: &mut Headless, held: &[bool]) {
        for (&(key, _), &is_down) in self.keys.iter().zip(held) {
            match (is_down, game.context().input.is_down(key)) {
                (true, false) => game.press(key),
                (false, true) => game.release(key),
                _ => {}
            }
        }
    }

    /// Plays tick by tick, through any hit-stop, until the input ends or the scene fades out.
    fn play(&self, game: &mut Headless, input: &[Vec<bool>]) -> Result<Vec<Tick>> {
        let mut ticks = Vec::new();
        for held in input {
            self.hold(game, held);
            let before = game.context().time.tick();
            while game.context().time.tick() == before {
                game.step()?;
            }
            let ctx = game.context();
            let mut view = (self.view)(ctx);
            let grids = ctx.world.query::<&njin::ecs::SolidGrid>();
            let solids = grids.iter().fold(0, |all, grid| all ^ grid.revision());
            view.counts.push(solids as usize);
            let cameras = ctx.world.query_filtered::<&Transform, With<Camera>>();
            ticks.push((view, cameras.single()?.position));
            if ctx.scenes.is_fading() {
                break;
            }
        }
        Ok(ticks)
    }
}

/// The positions of the entities that have a `T`, oldest first.
pub(crate) fn places<T: Component>(ctx: &mut Context) -> Vec<Vec2> {
    let all = (ctx.world).query_filtered::<(&njin::ecs::Spawned, &Transform), With<T>>();
    let mut all: Vec<_> = all
        .iter()
        .map(|(age, at)| (age.order(), at.position))
        .collect();
    all.sort_by_key(|(age, _)| *age);
    all.into_iter().map(|(_, at)| at).collect()
}

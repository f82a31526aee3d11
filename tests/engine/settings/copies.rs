//! Two copies of a game that run at once.

use super::*;

#[test]
fn two_copies_keep_each_others_changes() {
    let player = Player::with(FORMAT_1);
    let (mut first, mut second) = (player.start(), player.start());
    let ctx = first.context();
    ctx.audio.set_bus_volume(Bus::Sfx, 0.1);
    ctx.window.set_fullscreen(false);
    ctx.input.set_bindings(2, "jump", [Key::K]);
    ctx.settings.get_mut::<Comfort>().hint = Some(9);
    let ctx = second.context();
    ctx.audio.set_bus_volume(Bus::Ui, 0.2);
    ctx.input.set_bindings(1, "jump", [Key::L]);
    ctx.settings.get_mut::<Comfort>().language = "vi".into();
    first.steps(60).unwrap();
    second.finish().unwrap();
    first.context().audio.set_master_volume(0.3);
    first.finish().unwrap();

    player.play(|ctx| {
        let volumes = [Bus::Music, Bus::Sfx, Bus::Ui].map(|bus| ctx.audio.bus_volume(bus));
        assert_eq!(volumes, [0.25, 0.1, 0.2]);
        assert_eq!(ctx.audio.master_volume(), 0.3);
        assert!(!ctx.window.is_fullscreen());
        assert_eq!(jump_keys(ctx), [Key::L.into()]);
        assert!(ctx.input.bindings(2, "jump").any(|it| it == Key::K.into()));
        let comfort = ctx.settings.get::<Comfort>();
        assert_eq!(
            (comfort.shake, comfort.hint, &*comfort.language),
            (0.3, Some(9), "vi")
        );
    });
}

#[test]
fn copies_that_save_at_the_same_moment_lose_nothing() {
    let player = Player::new();
    let together = std::sync::Barrier::new(Bus::ALL.len());
    for round in 1..=5_u8 {
        let volume = f32::from(round) / 16.0;
        std::thread::scope(|scope| {
            for bus in Bus::ALL {
                scope.spawn(|| {
                    player.play(|ctx| {
                        ctx.audio.set_bus_volume(*bus, volume);
                        together.wait();
                    });
                });
            }
        });
        player.play(|ctx| {
            for bus in Bus::ALL {
                assert_eq!(ctx.audio.bus_volume(*bus), volume, "{bus:?}");
            }
        });
    }
}

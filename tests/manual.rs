//! Compiles and runs the samples in the manual.
#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    readme "../README.md"
    tutorial "../docs/tutorial.md"
    cheat_sheet "../docs/cheat-sheet.md"
    kits "../docs/kits.md"
    one_crate "../docs/one-crate.md"
    shipping "../docs/shipping.md"
    from_cpp "../docs/from-cpp.md"
    animation "../docs/animation.md"
    audio "../docs/audio.md"
    data "../docs/data.md"
    files "../docs/files.md"
    window "../docs/window.md"
    input "../docs/input.md"
    motion "../docs/motion.md"
    performance "../docs/performance.md"
    drawing "../docs/drawing.md"
    frame "../docs/frame.md"
    debugging "../docs/debugging.md"
    inspector "../docs/inspector.md"
    hot_reload "../docs/hot-reload.md"
    replays "../docs/replays.md"
    levels "../docs/levels.md"
    tiled "../docs/tiled.md"
    ldtk "../docs/ldtk.md"
    physics "../docs/physics.md"
    characters "../docs/characters.md"
    effects "../docs/effects.md"
    lights "../docs/lights.md"
    ui "../docs/ui.md"
    widgets "../docs/widgets.md"
    text "../docs/text.md"
    scenes "../docs/scenes.md"
    languages "../docs/languages.md"
    dialogue "../docs/dialogue.md"
    cutscenes "../docs/cutscenes.md"
    snapshots "../docs/snapshots.md"
    online "../docs/online.md"
    testing "../docs/testing.md"
}

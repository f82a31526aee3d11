//! egui, joined to the engine's input and drawing.

use super::{input::InputTranslator, painter, painter::Painter};
use egui::{FontData, FontDefinitions, FontFamily, Galley, OutputCommand, RawInput, Shape, Ui};
use njin_app::Context;
use njin_core::{Rect, Vec2};
use njin_render::{Draw, Screen};
use std::{num::NonZeroUsize, sync::Arc};

/// What every GPU that njin runs on can hold.
const MAX_TEXTURE_SIDE: usize = 2048;

pub(super) struct EguiBackend {
    egui: egui::Context,
    translator: InputTranslator,
    painter: Painter,
    texts: Vec<(Arc<Galley>, Rect)>,
    is_active: bool,
}

impl Default for EguiBackend {
    fn default() -> Self {
        let egui = egui::Context::default();
        let mut fonts = FontDefinitions::empty();
        let noto = FontData::from_static(notosans::REGULAR_TTF);
        fonts.font_data.insert("Noto Sans".into(), Arc::new(noto));
        for family in [FontFamily::Proportional, FontFamily::Monospace] {
            fonts.families.insert(family, vec!["Noto Sans".into()]);
        }
        egui.set_fonts(fonts);
        egui.set_theme(egui::Theme::Dark);
        egui.options_mut(|options| {
            // The pointer is fed in logical pixels, which must stay egui's points.
            options.zoom_with_keyboard = false;
            // A game's panel is called once a frame.
            options.max_passes = NonZeroUsize::MIN;
        });
        egui.all_styles_mut(|style| style.interaction.selectable_labels = false);
        Self {
            egui,
            translator: InputTranslator::default(),
            painter: Painter::default(),
            texts: Vec::new(),
            is_active: false,
        }
    }
}

impl EguiBackend {
    /// Feeds egui this frame's input, and lays out what `show` adds.
    pub(super) fn run(&mut self, ctx: &mut Context, mut show: impl FnMut(&mut Context, &mut Ui)) {
        let screen = ctx.window.screen();
        if screen.physical_size().min_element() == 0 {
            return self.suspend();
        }
        self.is_active = true;
        let size = screen.unscaled().size();
        let mut input = RawInput {
            screen_rect: Some(egui::Rect::from_x_y_ranges(0.0..=size.x, 0.0..=size.y)),
            max_texture_side: Some(MAX_TEXTURE_SIDE),
            time: Some(ctx.time.elapsed()),
            events: self.translator.take(&mut ctx.input, &self.egui),
            focused: ctx.window.is_focused(),
            ..RawInput::default()
        };
        let viewport = input.viewports.entry(input.viewport_id).or_default();
        viewport.native_pixels_per_point = Some(screen.scale_factor());

        let output = self.egui.run_ui(input, |ui| show(ctx, ui));

        InputTranslator::claim_used(&mut ctx.input, &self.egui);
        if let Some(ime) = output.platform_output.ime {
            let caret = painter::rect(ime.cursor_rect);
            let [min, max] = [caret.min(), caret.max()].map(|corner| on_screen(screen, corner));
            ctx.input.request_ime(Rect::from_corners(min, max));
        }
        for command in output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.translator.clipboard = text;
            }
        }
        self.texts.clear();
        for clipped in &output.shapes {
            self.note_texts(&clipped.shape, clipped.clip_rect);
        }
        self.painter
            .update_textures(ctx.draw.graphics(), output.textures_delta);
        self.painter.primitives = self.egui.tessellate(output.shapes, output.pixels_per_point);
    }

    /// Call it in a frame without `run`. It ends any drag or typing, since egui would miss the
    /// events that end them.
    pub(super) fn suspend(&mut self) {
        if std::mem::take(&mut self.is_active) {
            self.translator.release_all();
            self.egui.stop_dragging();
            self.egui.memory_mut(|memory| memory.stop_text_input());
            self.texts.clear();
        }
    }

    pub(super) fn paint(&mut self, draw: &mut Draw) {
        self.painter.paint(draw);
    }

    pub(super) fn is_typing(&self) -> bool {
        self.is_active && self.egui.egui_wants_keyboard_input()
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.texts.iter().map(|(text, rect)| (text.text(), *rect))
    }

    fn note_texts(&mut self, shape: &Shape, clip: egui::Rect) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| self.note_texts(shape, clip)),
            Shape::Text(text) => {
                let seen = clip.intersect(text.galley.rect.translate(text.pos.to_vec2()));
                if seen.is_positive() {
                    self.texts.push((text.galley.clone(), painter::rect(seen)));
                }
            }
            _ => (),
        }
    }
}

/// From logical pixels of the window to screen coordinates.
fn on_screen(screen: Screen, point: Vec2) -> Vec2 {
    let picture = screen.picture();
    (point * screen.scale_factor() - picture.min()) * screen.size() / picture.size()
}

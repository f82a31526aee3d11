//! Widgets for a [`Value`]. Each returns whether the user has changed it.

use super::rows::label;
use egui::{CollapsingHeader, DragValue, Id, Key, Response, TextEdit, Ui};
use njin_app::Context;
use njin_data::Value;
use njin_ecs::Entity;
use std::path::Path;

/// How many items of a list or a map are laid out at once.
const PAGE: usize = 100;
const NAME_WIDTH: f32 = 84.0;
/// Up to here an `f64`, which is what egui drags, holds every whole number.
const EXACT: u128 = 1 << 53;

pub(super) struct Fields<'a> {
    pub(super) ctx: &'a Context,
    /// Set by a click on a reference to an entity.
    pub(super) followed: &'a mut Option<Entity>,
}

impl Fields<'_> {
    pub(super) fn edit(&mut self, ui: &mut Ui, value: &mut Value) -> bool {
        match value {
            Value::Table(fields) => self.parts(ui, fields.iter_mut()),
            Value::List(items) if !is_vector(items) => self.parts(ui, items.iter_mut().enumerate()),
            _ => ui.horizontal(|ui| self.leaf(ui, value)).inner,
        }
    }

    fn parts<'v>(
        &mut self,
        ui: &mut Ui,
        parts: impl ExactSizeIterator<Item = (impl ToString, &'v mut Value)>,
    ) -> bool {
        let first = first_of_page(ui, parts.len());
        let mut changed = false;
        for (name, value) in parts.skip(first).take(PAGE) {
            let name = name.to_string();
            ui.push_id(&name, |ui| changed |= self.part(ui, &name, value));
        }
        changed
    }

    fn part(&mut self, ui: &mut Ui, name: &str, value: &mut Value) -> bool {
        let count = match value {
            Value::Table(fields) => fields.len(),
            Value::List(items) if !is_vector(items) => items.len(),
            _ => {
                let row = ui.horizontal(|ui| {
                    let width = ui.label(name).rect.width();
                    ui.add_space((NAME_WIDTH - width).max(0.0));
                    self.leaf(ui, value)
                });
                return row.inner;
            }
        };
        let header = CollapsingHeader::new(name).default_open(count <= 4);
        header.show(ui, |ui| self.edit(ui, value)).body_returned == Some(true)
    }

    fn leaf(&mut self, ui: &mut Ui, value: &mut Value) -> bool {
        let assets = &self.ctx.assets;
        let path = |ui: &mut Ui, path: Option<&Path>| {
            let path = path.map(Path::to_string_lossy).unwrap_or_default();
            text(ui, &path, "not from a file").map(Value::Text)
        };
        let new = match value {
            Value::Bool(on) => return ui.checkbox(on, "").changed(),
            Value::List(items) => {
                let changed = items
                    .iter_mut()
                    .filter_map(|item| self.leaf(ui, item).then_some(()));
                return changed.count() > 0;
            }
            Value::Int(whole) if whole.unsigned_abs() < EXACT => {
                number(ui, *whole as f64, true).map(|new| Value::Int(new.round() as i128))
            }
            Value::Int(whole) => text(ui, &whole.to_string(), "").map(guess),
            Value::Float(float) => number(ui, *float, false).map(Value::Float),
            Value::Text(old) => {
                let typed = text(ui, old, "");
                color(ui, old).or(typed).map(Value::Text)
            }
            Value::None => text(ui, "", "none").map(guess),
            Value::Texture(texture) => path(ui, assets.path_of(texture)),
            Value::Shader(shader) => path(ui, assets.path_of(shader)),
            Value::Font(font) => path(ui, assets.path_of(font)),
            Value::Sound(sound) => path(ui, assets.path_of(sound)),
            Value::Music(music) => path(ui, assets.path_of(music)),
            Value::Entity(entity) => {
                if ui.link(label(self.ctx, *entity)).clicked() {
                    *self.followed = Some(*entity);
                }
                None
            }
            _ => {
                ui.weak(format!("{value:?}"));
                None
            }
        };
        new.map(|new| *value = new).is_some()
    }
}

fn is_vector(items: &[Value]) -> bool {
    let is_number = |item| matches!(item, &Value::Int(_) | &Value::Float(_));
    (1..=4).contains(&items.len()) && items.iter().all(is_number)
}

/// Lets the user choose where to start, if there is more than a page.
fn first_of_page(ui: &mut Ui, count: usize) -> usize {
    if count <= PAGE {
        return 0;
    }
    let id = ui.next_auto_id().with("first");
    let mut first = ui.data(|data| data.get_temp(id)).unwrap_or(0_usize);
    ui.horizontal(|ui| {
        ui.weak(format!("{PAGE} of {count}, from"));
        ui.add(DragValue::new(&mut first).range(0..=count - PAGE));
    });
    ui.data_mut(|data| data.insert_temp(id, first));
    first
}

/// What a field holds while it has the focus, so that the running game cannot overwrite typing.
#[derive(Clone, Default)]
struct Draft<T>(T);

impl<T: Clone + Send + Sync + 'static> Draft<T> {
    fn load(ui: &Ui, id: Id) -> Option<T> {
        let is_live = ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id));
        let draft = ui.data(|data| data.get_temp::<Self>(id));
        draft.filter(|_| is_live).map(|draft| draft.0)
    }

    fn keep(ui: &Ui, field: &Response, value: T) {
        if ui.memory(|memory| memory.has_focus(field.id)) {
            ui.data_mut(|data| _ = data.insert_temp(field.id, Self(value)));
        } else {
            ui.data_mut(|data| data.remove::<Self>(field.id));
        }
    }
}

fn number(ui: &mut Ui, live: f64, is_whole: bool) -> Option<f64> {
    let id = ui.next_auto_id();
    let old = Draft::load(ui, id).unwrap_or(live);
    // The text that is edited is exact, so that leaving a field untouched rounds nothing.
    let is_edited = ui.memory(|memory| memory.has_focus(id));
    let exact = move |number: f64| match number as f32 {
        single if !is_whole && f64::from(single) == number => single.to_string(),
        _ => number.to_string(),
    };
    let mut new = old;
    let drag = DragValue::new(&mut new)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .speed(if is_whole {
            1.0
        } else {
            (old.abs() / 100.0).clamp(0.01, 1.0)
        })
        .custom_parser(|text| text.trim().parse().ok().filter(|new: &f64| new.is_finite()))
        .custom_formatter(move |number, _| {
            if is_edited || is_whole {
                exact(number)
            } else {
                egui::emath::format_with_decimals_in_range(number, 0..=3)
            }
        });
    let field = ui.add(drag);
    Draft::keep(ui, &field, new);
    (exact(new) != exact(old)).then_some(new)
}

/// Returns the text once Enter is pressed or the focus moves on. Escape abandons it.
fn text(ui: &mut Ui, live: &str, hint: &str) -> Option<String> {
    let id = ui.next_auto_id();
    let (old, mut new): (String, String) =
        Draft::load(ui, id).unwrap_or_else(|| (live.into(), live.into()));
    let edit = TextEdit::singleline(&mut new).id(id).hint_text(hint);
    let field = ui.add(edit.desired_width(130.0));
    let is_done = field.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    let typed = (is_done && new != old).then(|| new.clone());
    Draft::keep(ui, &field, (old, new));
    typed
}

/// A picker, if the text is a colour.
fn color(ui: &mut Ui, text: &str) -> Option<String> {
    // egui's own parser premultiplies, which loses the colour of what is transparent.
    let digits = text.strip_prefix('#')?;
    let mut channels = match (digits.len(), u32::from_str_radix(digits, 16).ok()?) {
        (6, rgb) => (rgb << 8 | 0xff).to_be_bytes(),
        (8, rgba) => rgba.to_be_bytes(),
        _ => return None,
    };
    let picker = ui.color_edit_button_srgba_unmultiplied(&mut channels);
    let new = format!("#{:08x}", u32::from_be_bytes(channels));
    (picker.changed()).then(|| new.strip_suffix("ff").unwrap_or(&new).into())
}

/// What typed text means where no old value tells its kind.
fn guess(text: String) -> Value {
    let typed = text.trim();
    let parsed = (typed.parse().map(Value::Bool).ok())
        .or_else(|| typed.parse().map(Value::Int).ok())
        .or_else(|| typed.parse().map(Value::Float).ok());
    parsed.unwrap_or(Value::Text(text))
}

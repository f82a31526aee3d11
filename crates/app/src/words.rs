//! Keeps `ctx.locale` in step with the files in `locales/`, and `ctx.draw` with the language and the
//! device in use.

use crate::{Asset, Context, Handle, Loader};
use njin_core::Result;
use njin_input::{Button, Device};
use njin_locale::{Locale, language_tag};
use njin_render::Font;
use std::path::Path;

const FOLDER: &str = "locales";

struct FluentFile(String);

impl Asset for FluentFile {
    fn load(bytes: Vec<u8>, _: &mut Loader) -> Result<Self> {
        let text = String::from_utf8(bytes);
        Ok(Self(
            text.map_err(|_| "it is not UTF-8 text; save it as UTF-8")?,
        ))
    }
}

struct LanguageFile {
    language: String,
    path: String,
    handle: Handle<FluentFile>,
    version: u32,
}

#[derive(Default)]
pub(crate) struct Words {
    files: Vec<LanguageFile>,
    fonts: Vec<(String, Font)>,
    /// The revision of the locale and the device that `ctx.draw` was last told of.
    shown: Option<(u32, Device)>,
    /// What each action was last shown as.
    buttons: Vec<Option<Button>>,
}

impl Words {
    /// Reads `locales/LANGUAGE.ftl` and `locales/LANGUAGE/*.ftl`.
    pub(crate) fn load(ctx: &mut Context) -> Result<Self> {
        let mut words = Self::default();
        if !Locale::READS_FILES {
            return Ok(words);
        }
        for path in ctx.assets.list(FOLDER) {
            if !path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("ftl"))
            {
                continue;
            }
            let name = path.iter().nth(1).and_then(|it| Path::new(it).file_stem());
            let Some(language) = name.and_then(|name| language_tag(name.to_str()?)) else {
                let path = path.display();
                tracing::warn!(
                    "{path} is not read: name it or its folder as a language, such as en or pt-BR"
                );
                continue;
            };
            words.files.push(LanguageFile {
                handle: ctx.assets.load(&path)?,
                path: njin_files::AssetKey::new(&path).to_string(),
                version: 0,
                language,
            });
        }
        words.read(ctx)?;
        Ok(words)
    }

    /// An error in a file that has been edited is listed, and the messages stay as they were.
    pub(crate) fn reload(&mut self, ctx: &mut Context) {
        let mut changed = false;
        for file in &mut self.files {
            let version = ctx.assets.version(file.handle);
            changed |= std::mem::replace(&mut file.version, version) != version;
        }
        if Locale::READS_FILES && changed {
            let outcome = self.read(ctx);
            ctx.assets.set_reload_error(FOLDER, outcome.as_ref().err());
        }
    }

    fn read(&mut self, ctx: &mut Context) -> Result {
        let texts = self.files.iter().filter_map(|file| {
            Some((
                &*file.language,
                &*file.path,
                &*ctx.assets.try_get(file.handle)?.0,
            ))
        });
        ctx.locale.set_files(texts)?;
        // All of them, since a menu names each language in its own script.
        self.fonts.clear();
        for language in ctx.locale.languages() {
            if let Some(path) = ctx.locale.font_path(language) {
                let font = ctx.assets.font(path);
                let font = font.map_err(|it| it.context(format!("the njin-font of {language}")))?;
                self.fonts.push((language.into(), font));
            }
        }
        Ok(())
    }

    /// Gives `ctx.draw` the language's font, and the button of each action.
    pub(crate) fn show(&mut self, ctx: &mut Context) {
        let (locale, input, device) = (&ctx.locale, ctx.input.local(), ctx.input.device());
        let now = Some((locale.revision(), device));
        if std::mem::replace(&mut self.shown, now) != now {
            let own = self.fonts.iter().find(|(it, _)| it == locale.language());
            ctx.draw.set_language_font(own.map(|&(_, font)| font));
            self.buttons.clear();
        }
        for (index, action) in input.actions().enumerate() {
            let bound = || input.bindings(1, action);
            let button = bound()
                .find(|it| it.device() == device)
                .or_else(|| bound().next());
            if self.buttons.get(index) == Some(&button) {
                continue;
            }
            self.buttons.resize(self.buttons.len().max(index + 1), None);
            self.buttons[index] = button;
            let control = match button {
                _ if device == Device::Touch => "Touch".into(),
                Some(button) => button.to_string(),
                None => "None".into(),
            };
            ctx.draw
                .name_button(action, &control, locale.button(&control));
        }
    }
}

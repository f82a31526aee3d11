//! The widgets that hold others.

use super::{UiSound, Widgets};
use crate::node::{Kind, Scroll, length};
use std::{fmt::Display, panic::Location};

impl Widgets {
    /// Lays widgets side by side.
    pub fn row<R>(&mut self, contents: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.row.replace(self.nodes.len());
        self.add(Kind::Row, "");
        let result = self.fill(contents);
        self.row = outer;
        result
    }

    /// Lays widgets one under another, as within a row.
    pub fn column<R>(&mut self, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.add(Kind::Column, "");
        self.fill(contents)
    }

    /// A column that scrolls once it is taller than `rows` buttons, or than the screen allows.
    ///
    /// ```
    /// # use {njin_app::{App, Config, Context, Module}, njin_input::Key, njin_ui::*};
    /// fn menu(ctx: &mut Context) {
    ///     Panel::menu().show(ctx, |ui, _| {
    ///         ui.list(3, |ui| {
    ///             for level in 1..=20 {
    ///                 ui.button(format_args!("Level {level}"));
    ///             }
    ///         });
    ///     });
    /// }
    ///
    /// # let phase = njin_schedule::Phase::PostRender;
    /// # let menus = Module::new("menus", move |systems| _ = systems.add(phase, menu));
    /// # let mut game = App::new(Config::new("doc")).register_all([module(), menus]).headless()?;
    /// game.step()?;
    /// let ui = game.context().state.get::<Ui>();
    /// assert!(ui.find("Level 1").is_some() && ui.find("Level 20").is_none());
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    #[track_caller]
    pub fn list<R>(&mut self, rows: usize, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.add_list(rows, None, contents)
    }

    /// A column that scrolls once it is taller than `height` pixels, or than the screen allows.
    #[track_caller]
    pub fn scroll<R>(&mut self, height: f32, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.add_list(usize::MAX, length(height), contents)
    }

    /// Scrolls the list that is being filled to its end, as for a log.
    pub fn scroll_to_end(&mut self) {
        if let Some(list) = self.list {
            self.scrolls[list].offset = f32::MAX;
        }
    }

    #[track_caller]
    fn add_list<R>(
        &mut self,
        rows: usize,
        height: Option<f32>,
        contents: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let index = self.lists;
        self.lists += 1;
        let site = Location::caller();
        match self.scrolls[index..]
            .iter()
            .position(|list| list.site == site)
        {
            Some(later) => self.scrolls[index..=index + later].rotate_right(1),
            None => self.scrolls.insert(index, Scroll::new(site)),
        }
        self.scrolls[index].node = self.nodes.len();
        self.add(Kind::List { rows, index }, "");
        self.last().look.height = height;
        let outer = self.list.replace(index);
        let result = self.fill(contents);
        self.list = outer;
        result
    }

    /// Lays widgets in cells of one size, `columns` to a row. The focus moves among them both ways.
    pub fn grid<R>(&mut self, columns: usize, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.add(Kind::Grid(columns.max(1)), "");
        self.fill(contents)
    }

    /// Lays widgets side by side at their own widths, and starts a new line when one is full.
    pub fn wrap<R>(&mut self, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.add(Kind::Wrap, "");
        self.fill(contents)
    }

    /// A row of tabs, of which `open` is lit. Returns whether that changed. The pad's shoulder buttons,
    /// Page Up and Page Down step through a panel's first tabs, wherever the focus is.
    #[track_caller]
    pub fn tabs(&mut self, open: &mut usize, labels: &[impl Display]) -> bool {
        let (old, first) = (*open, self.nodes.len() + 1);
        let step = if self.has_tabs { 0 } else { self.input.tabbed };
        self.has_tabs = true;
        if let Some(last) = labels.len().checked_sub(1).filter(|_| step != 0) {
            *open = (old.min(last) as isize + step).rem_euclid(last as isize + 1) as usize;
            self.sound = Some(UiSound::Move);
        }
        self.add(Kind::Row, "");
        for (index, label) in labels.iter().enumerate() {
            let control = self.id(index).control(Kind::Tab(false), label, "");
            if self.is_activated(control) {
                *open = index;
            }
        }
        self.nodes[first - 1].end = self.nodes.len();
        if let Some(node) = self.nodes[first..].get_mut(*open) {
            node.kind = Kind::Tab(true);
        }
        old != *open
    }
}

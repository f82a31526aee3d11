mod copying;

pub(crate) use copying::StateRules;

use crate::SceneId;
use njin_core::Result;
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId, type_name};
use std::cmp::Reverse;

/// A value of any type.
pub(crate) struct Boxed {
    pub(crate) value: Box<dyn Any>,
    name: &'static str,
}

impl Boxed {
    pub(crate) fn new<T: 'static>(value: T) -> Self {
        let (value, name) = (Box::new(value), type_name::<T>());
        Self { value, name }
    }

    fn key(&self) -> TypeId {
        (*self.value).type_id()
    }
}

pub(crate) struct Entry {
    boxed: Boxed,
    owner: SceneId,
    /// How many values were inserted before it.
    order: u64,
}

impl Entry {
    pub(crate) fn value<T: 'static>(&mut self) -> &mut T {
        expect_present(self.boxed.value.downcast_mut())
    }
}

/// Game-wide values, one of each type.
///
/// ```
/// # let mut state = njin_app::State::default();
/// struct Score(u32);
/// state.insert(Score(0));
/// state.get_mut::<Score>().0 += 1;
/// assert_eq!(state.get::<Score>().0, 1);
/// ```
#[derive(Default)]
pub struct State {
    entries: FxHashMap<TypeId, Entry>,
    /// Values that a scoped one hides, each with that one's scene, newest last.
    hidden: Vec<(SceneId, TypeId, Entry)>,
    /// The types that `with_state` has out.
    lent: Vec<TypeId>,
    inserted: u64,
    /// The owner of what is scoped now.
    pub(crate) scene: SceneId,
    /// The scenes over that one, while a system of a scene that runs below has its turn.
    pub(crate) above: Vec<SceneId>,
}

impl State {
    /// Adds a value, or replaces the one of its type. It lasts until it is removed.
    ///
    /// ```
    /// # let mut state = njin_app::State::default();
    /// # struct Score(u32);
    /// state.insert(Score(1));
    /// state.insert(Score(2));
    /// assert_eq!(state.get::<Score>().0, 2);
    /// ```
    pub fn insert<T: 'static>(&mut self, value: T) {
        self.insert_owned(value, SceneId::NONE);
    }

    /// Adds a value that is removed when the current scene exits, after its exit hooks. One of
    /// the same type that outlives the scene is hidden until then. A scene's values are dropped
    /// newest first.
    ///
    /// ```
    /// # use njin_app::{App, Config, Module};
    /// # let scenes = Module::new("scenes", |systems| for name in ["play", "menu"] { systems.on_enter(name, |_| ()); });
    /// # let mut game = App::new(Config::new("doc").start_scene("play")).register(scenes).headless()?;
    /// # let ctx = game.context();
    /// struct Combo(u32);
    /// ctx.state.insert_scoped(Combo(3));
    /// ctx.scenes.set("menu");
    /// game.step()?;
    /// assert!(!game.context().state.contains::<Combo>());
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn insert_scoped<T: 'static>(&mut self, value: T) {
        let (key, scene) = (TypeId::of::<T>(), self.scene);
        let owner = self.entries.get(&key).map(|old| old.owner);
        if let Some(top) = owner.filter(|owner| self.above.contains(owner)) {
            return self.insert_under(value, top);
        }
        if owner.is_some_and(|owner| owner != scene) {
            self.hidden
                .extend(self.entries.remove(&key).map(|old| (scene, key, old)));
        }
        self.insert_owned(value, scene);
    }

    /// The value of a type.
    ///
    /// ```
    /// # let mut state = njin_app::State::default();
    /// # struct Score(u32);
    /// state.insert(Score(7));
    /// assert_eq!(state.get::<Score>().0, 7);
    /// ```
    ///
    /// # Panics
    /// If there is none; see [`try_get`](Self::try_get).
    #[track_caller]
    pub fn get<T: 'static>(&self) -> &T {
        expect_present(self.try_get())
    }

    /// The value of a type.
    ///
    /// ```
    /// # let mut state = njin_app::State::default();
    /// # struct Score(u32);
    /// state.insert(Score(7));
    /// state.get_mut::<Score>().0 += 1;
    /// assert_eq!(state.get::<Score>().0, 8);
    /// ```
    ///
    /// # Panics
    /// If there is none; see [`try_get_mut`](Self::try_get_mut).
    #[track_caller]
    pub fn get_mut<T: 'static>(&mut self) -> &mut T {
        expect_present(self.try_get_mut())
    }

    /// The values of two types at once.
    ///
    /// ```
    /// # let mut state = njin_app::State::default();
    /// # struct Score(u32);
    /// struct Best(u32);
    /// state.insert(Score(7));
    /// state.insert(Best(5));
    /// let (score, best) = state.get_pair::<Score, Best>();
    /// best.0 = best.0.max(score.0);
    /// assert_eq!(best.0, 7);
    /// ```
    ///
    /// # Panics
    /// If either is missing, or both types are the same; see [`try_get_pair`](Self::try_get_pair).
    #[track_caller]
    pub fn get_pair<A: 'static, B: 'static>(&mut self) -> (&mut A, &mut B) {
        let Some(pair) = self.try_get_pair() else {
            panic!(
                "`ctx.state` does not hold both a `{}` and, apart from it, a `{}`",
                type_name::<A>(),
                type_name::<B>()
            );
        };
        pair
    }

    /// The value of a type, if there is one.
    pub fn try_get<T: 'static>(&self) -> Option<&T> {
        self.entries
            .get(&TypeId::of::<T>())?
            .boxed
            .value
            .downcast_ref()
    }

    /// The value of a type, if there is one.
    pub fn try_get_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.entries
            .get_mut(&TypeId::of::<T>())?
            .boxed
            .value
            .downcast_mut()
    }

    /// The newest value of a type that belongs to one of `owners`, with its owner. Unlike
    /// [`try_get`](Self::try_get), this also finds a value that a scoped one hides.
    pub fn try_get_owned<T: 'static>(&self, owners: &[SceneId]) -> Option<(&T, SceneId)> {
        self.find(|owner| owners.contains(&owner))
    }

    /// Gives the current scene a value of its own, if the one in use is scoped to a hidden scene: a copy of
    /// the longer-lived one, or the default. A kit calls this as a scene enters, for how a scene looks.
    pub fn stand_in_for_hidden<T: Clone + Default + 'static>(&mut self, scenes: &crate::Scenes) {
        if self
            .find::<T>(|_| true)
            .is_some_and(|(_, owner)| scenes.is_hidden(owner))
        {
            let shown = self.find::<T>(|owner| !scenes.is_hidden(owner));
            self.insert_scoped(shown.map(|(value, _)| value.clone()).unwrap_or_default());
        }
    }

    fn find<T: 'static>(&self, is_owner: impl Fn(SceneId) -> bool) -> Option<(&T, SceneId)> {
        let key = TypeId::of::<T>();
        let hidden = self
            .hidden
            .iter()
            .rev()
            .filter(|(_, other, _)| *other == key);
        let mut entries = (self.entries.get(&key).into_iter()).chain(hidden.map(|(.., it)| it));
        let entry = entries.find(|entry| is_owner(entry.owner))?;
        Some((entry.boxed.value.downcast_ref()?, entry.owner))
    }

    /// The values of two different types at once, if there are both.
    pub fn try_get_pair<A: 'static, B: 'static>(&mut self) -> Option<(&mut A, &mut B)> {
        let (a, b) = (TypeId::of::<A>(), TypeId::of::<B>());
        let [a, b] = (a != b).then(|| self.entries.get_disjoint_mut([&a, &b]))?;
        a?.boxed
            .value
            .downcast_mut()
            .zip(b?.boxed.value.downcast_mut())
    }

    /// The value of a type, which is first inserted if there is none.
    ///
    /// # Panics
    /// If [`with_state`](crate::with_state) has it.
    #[track_caller]
    pub fn get_or_default<T: Default + 'static>(&mut self) -> &mut T {
        if !self.contains::<T>() && !self.is_lent::<T>() {
            self.insert(T::default());
        }
        self.get_mut()
    }

    /// Whether there is a value of a type.
    pub fn contains<T: 'static>(&self) -> bool {
        self.entries.contains_key(&TypeId::of::<T>())
    }

    /// Whether the value of a type is absent only because [`with_state`](crate::with_state) has it.
    pub fn is_lent<T: 'static>(&self) -> bool {
        self.lent.contains(&TypeId::of::<T>()) && !self.contains::<T>()
    }

    /// Takes the value of a type out.
    pub fn remove<T: 'static>(&mut self) -> Option<T> {
        let entry = self.entries.remove(&TypeId::of::<T>())?;
        entry.boxed.value.downcast().ok().map(|value| *value)
    }

    pub(crate) fn lend<T: 'static>(&mut self) -> Result<Entry> {
        let entry = self.entries.remove(&TypeId::of::<T>());
        let entry = entry.ok_or_else(|| missing(type_name::<T>()))?;
        self.lent.push(TypeId::of::<T>());
        Ok(entry)
    }

    /// A value that was inserted meanwhile replaces the lent one.
    pub(crate) fn take_back<T: 'static>(&mut self, entry: Entry) {
        self.lent.pop();
        self.entries.entry(TypeId::of::<T>()).or_insert(entry);
    }

    pub(crate) fn remove_scoped(&mut self) {
        let scoped = self
            .entries
            .extract_if(|_, entry| entry.owner == self.scene);
        let mut scoped: Vec<_> = scoped.map(|(_, entry)| entry).collect();
        // The map's own order differs from build to build, and a `Drop` could see it.
        scoped.sort_by_key(|entry| Reverse(entry.order));
        drop(scoped);
        let hidden = (self.hidden).extract_if(.., |(scene, ..)| *scene == self.scene);
        for (_, key, old) in hidden.collect::<Vec<_>>().into_iter().rev() {
            self.entries.entry(key).or_insert(old);
        }
    }

    /// Files a scoped value under those of the scenes above, of which `top` has the one in use.
    fn insert_under<T: 'static>(&mut self, value: T, top: SceneId) {
        let (key, owner, order) = (TypeId::of::<T>(), self.scene, self.inserted);
        self.inserted += 1;
        let entry = Entry {
            boxed: Boxed::new(value),
            owner,
            order,
        };
        let is_above =
            |(_, other, old): &(_, TypeId, Entry)| *other == key && self.above.contains(&old.owner);
        let place = self
            .hidden
            .iter()
            .position(is_above)
            .unwrap_or(self.hidden.len());
        let hider = self.hidden.get(place).map_or(top, |(.., old)| old.owner);
        match self.hidden[..place]
            .iter_mut()
            .rfind(|(_, other, _)| *other == key)
        {
            Some((.., old)) if old.owner == owner => return *old = entry,
            Some((its_hider, ..)) => *its_hider = owner,
            None => {}
        }
        self.hidden.insert(place, (hider, key, entry));
    }

    fn insert_owned<T: 'static>(&mut self, value: T, owner: SceneId) {
        // Replacing reuses the box, so a value set every frame allocates nothing.
        if let Some(entry) = self.entries.get_mut(&TypeId::of::<T>())
            && let Some(old) = entry.boxed.value.downcast_mut()
        {
            (*old, entry.owner, entry.order) = (value, owner, self.inserted);
            self.inserted += 1;
        } else {
            self.insert_boxed(Boxed::new(value), owner);
        }
    }

    pub(crate) fn insert_boxed(&mut self, boxed: Boxed, owner: SceneId) {
        let (key, order) = (boxed.key(), self.inserted);
        self.inserted += 1;
        let entry = Entry {
            boxed,
            owner,
            order,
        };
        self.entries.insert(key, entry);
    }
}

#[track_caller]
fn expect_present<T>(value: Option<T>) -> T {
    let Some(value) = value else {
        panic!(
            "{}",
            missing(
                type_name::<T>()
                    .trim_start_matches('&')
                    .trim_start_matches("mut ")
            )
        );
    };
    value
}

fn missing(name: &str) -> String {
    format!("`ctx.state` holds no `{name}`: it was not inserted, or `with_state` has it")
}

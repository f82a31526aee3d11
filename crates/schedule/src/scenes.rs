use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SceneId(usize);

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Absent,
    Covered,
    /// Under the current one, with all its systems.
    Running,
    Current,
}

struct Scene {
    name: Rc<str>,
    standing: Standing,
    /// False for a name that only `set` has seen, kept in case a later module uses it.
    declared: bool,
}

/// Scene names as integers, and which of them are on the stack.
#[derive(Default)]
pub(crate) struct Scenes {
    all: Vec<Scene>,
    pub(crate) any_running: bool,
}

impl Scenes {
    pub(crate) fn declare(&mut self, name: &str) -> (SceneId, Rc<str>) {
        let id = self.intern(name);
        let scene = &mut self.all[id.0];
        scene.declared = true;
        (id, scene.name.clone())
    }

    fn find(&self, name: &str) -> Option<SceneId> {
        let index = self.all.iter().position(|scene| &*scene.name == name);
        index.map(SceneId)
    }

    pub(crate) fn declared(&self) -> impl Iterator<Item = &str> {
        let declared = self.all.iter().filter(|scene| scene.declared);
        declared.map(|scene| &*scene.name)
    }

    pub(crate) fn set(&mut self, current: Option<&str>, covered: &[&str]) {
        for scene in &mut self.all {
            scene.standing = Standing::Absent;
        }
        self.any_running = false;
        // The current one goes last, to win if it is also further down the stack.
        let covered = covered.iter().map(|&name| (name, Standing::Covered));
        for (name, standing) in covered.chain(current.map(|name| (name, Standing::Current))) {
            let id = self.intern(name);
            self.all[id.0].standing = standing;
        }
    }

    #[inline]
    pub(crate) fn is_active(&self, id: SceneId, even_if_covered: bool) -> bool {
        match self.all[id.0].standing {
            Standing::Absent => false,
            Standing::Covered => even_if_covered,
            Standing::Running | Standing::Current => true,
        }
    }

    pub(crate) fn keep_running(&mut self, name: &str) {
        let id = self.intern(name);
        if self.all[id.0].standing != Standing::Current {
            (self.all[id.0].standing, self.any_running) = (Standing::Running, true);
        }
    }

    /// Of the scenes that a system is tied to, one that runs below, unless another is the current one.
    pub(crate) fn running_below<'a>(&self, scenes: &'a [(SceneId, Rc<str>)]) -> Option<&'a str> {
        let with = |standing| {
            scenes
                .iter()
                .find(|(id, _)| self.all[id.0].standing == standing)
        };
        let below = with(Standing::Running).filter(|_| with(Standing::Current).is_none());
        below.map(|(_, name)| &**name)
    }

    fn intern(&mut self, name: &str) -> SceneId {
        self.find(name).unwrap_or_else(|| {
            self.all.push(Scene {
                name: name.into(),
                standing: Standing::Absent,
                declared: false,
            });
            SceneId(self.all.len() - 1)
        })
    }
}

use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SceneId(usize);

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Absent,
    Covered,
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
pub(crate) struct Scenes(Vec<Scene>);

impl Scenes {
    pub(crate) fn declare(&mut self, name: &str) -> (SceneId, Rc<str>) {
        let id = self.intern(name);
        let scene = &mut self.0[id.0];
        scene.declared = true;
        (id, scene.name.clone())
    }

    fn find(&self, name: &str) -> Option<SceneId> {
        let index = self.0.iter().position(|scene| &*scene.name == name);
        index.map(SceneId)
    }

    pub(crate) fn declared(&self) -> impl Iterator<Item = &str> {
        let declared = self.0.iter().filter(|scene| scene.declared);
        declared.map(|scene| &*scene.name)
    }

    pub(crate) fn set(&mut self, current: Option<&str>, covered: &[&str]) {
        for scene in &mut self.0 {
            scene.standing = Standing::Absent;
        }
        // The current one goes last, to win if it is also further down the stack.
        let covered = covered.iter().map(|&name| (name, Standing::Covered));
        for (name, standing) in covered.chain(current.map(|name| (name, Standing::Current))) {
            let id = self.intern(name);
            self.0[id.0].standing = standing;
        }
    }

    #[inline]
    pub(crate) fn is_active(&self, id: SceneId, even_if_covered: bool) -> bool {
        match self.0[id.0].standing {
            Standing::Absent => false,
            Standing::Covered => even_if_covered,
            Standing::Current => true,
        }
    }

    fn intern(&mut self, name: &str) -> SceneId {
        self.find(name).unwrap_or_else(|| {
            self.0.push(Scene {
                name: name.into(),
                standing: Standing::Absent,
                declared: false,
            });
            SceneId(self.0.len() - 1)
        })
    }
}

//! The game's one conversation, and what its stories remember.

mod saving;

use crate::dialogue::Log;
use crate::{Callbacks, Dialogue, Line, Story, StoryAssets, Variable};
use njin_app::{Checksum, Context, Reloaded, SceneExited, SceneId, SnapshotSystems, Systems};
use njin_core::Result;
use njin_files::AssetKey;
use njin_schedule::Phase;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

const HISTORY: usize = 100;

pub(crate) fn setup(systems: &mut Systems) {
    systems.snapshot_state::<Talk>();
    systems.add_checksum(checksum);
    systems.add(Phase::Startup, |ctx: &mut Context| {
        ctx.state.insert(Talk::default())
    });
    systems.on_event(end_with_scene);
    systems.on_event(follow_edits);
    saving::setup(systems);
}

/// The event that a conversation has come to a line. A game may act on its tags.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LineShown {
    /// The line.
    pub line: Line,
}

/// The event that a conversation has run out of lines and choices.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TalkEnded {
    /// The knot at which it began. It is empty after [`say`](TalkContext::say).
    pub knot: String,
}

#[derive(Clone)]
struct Conversation {
    /// `None` for a single line.
    story: Option<String>,
    line: Option<Rc<Line>>,
    /// What the game's functions have returned on the way to the next line. One of them may save the game.
    answered: Vec<(String, Variable)>,
    scene: SceneId,
}

/// The game's conversation, in `ctx.state`. A [`DialogueBox`](crate::DialogueBox) shows it, or a game can
/// do so itself. Saves and snapshots hold it, with each story's variables.
#[derive(Clone, Default)]
pub struct Talk {
    dialogues: BTreeMap<String, Rc<Dialogue>>,
    /// Those of a loaded save that have not been used since.
    loaded: BTreeMap<String, Rc<Log>>,
    now: Option<Conversation>,
    /// Each with whether the player chose it.
    history: VecDeque<(Rc<Line>, bool)>,
    /// The conversation of a save that is being loaded.
    resumed: Option<saving::SavedConversation>,
    /// The lowest scene, whose conversation is the one that saves hold.
    bottom: SceneId,
    /// How many lines there have been.
    pub(crate) serial: u64,
    /// How many graphemes of the line the box has shown.
    pub(crate) revealed: f32,
    pub(crate) shows_history: bool,
}

impl Talk {
    /// The line to show.
    pub fn line(&self) -> Option<&Line> {
        self.now.as_ref()?.line.as_deref()
    }

    /// The choices that follow the line, if it is the last before them.
    pub fn choices(&self) -> &[Line] {
        let story = self.now.as_ref().and_then(|now| now.story.as_ref());
        story
            .and_then(|it| self.dialogues.get(it))
            .map_or(&[], |it| it.choices())
    }

    /// The last 100 lines and choices, oldest first, each with whether the player chose it. After a
    /// load, it starts with the conversation that was under way.
    pub fn history(&self) -> impl Iterator<Item = (&Line, bool)> {
        self.history
            .iter()
            .map(|(line, is_choice)| (&**line, *is_choice))
    }

    /// The scene that the conversation belongs to, if there is one. It ends with that scene.
    pub fn scene(&self) -> Option<SceneId> {
        Some(self.now.as_ref()?.scene)
    }

    fn remember(&mut self, line: Rc<Line>, is_choice: bool) {
        // A choice is often said again as a line.
        self.history
            .pop_back_if(|(last, was_choice)| *was_choice && !is_choice && last.text == line.text);
        self.history.push_back((line, is_choice));
        self.history
            .drain(..self.history.len().saturating_sub(HISTORY));
    }

    fn reset(&mut self) {
        *self = Self {
            serial: self.serial + 1,
            ..Self::default()
        };
    }

    /// That of each story that has been used.
    fn logs(&self) -> BTreeMap<&str, &Log> {
        let loaded = self
            .loaded
            .iter()
            .map(|(path, log)| (path.as_str(), &**log));
        loaded
            .chain(
                self.dialogues
                    .iter()
                    .map(|(path, it)| (path.as_str(), it.log())),
            )
            .collect()
    }

    fn begin(&mut self, story: Option<String>, scene: SceneId) {
        self.now = Some(Conversation {
            story,
            line: None,
            answered: Vec::new(),
            scene,
        });
        (self.serial, self.shows_history) = (self.serial + 1, false);
    }
}

/// The game's conversation, as methods of [`Context`].
pub trait TalkContext: crate::sealed::Sealed {
    /// Starts a conversation at a knot of a story, in place of any other. An empty `knot` is the top.
    fn talk(&mut self, story: &str, knot: &str) -> Result;

    /// Starts a conversation of one line. The speaker may be empty. Either is translated if it is a key.
    fn say(&mut self, speaker: &str, text: &str);

    /// Whether a conversation is under way.
    fn is_talking(&self) -> bool;

    /// Goes on to the next line, or ends the conversation. While there are choices, it does nothing.
    fn next_line(&mut self) -> Result;

    /// Takes one of the [`Talk::choices`].
    fn choose(&mut self, index: usize) -> Result;

    /// Goes through the lines up to the next choice or the end. All that they do still happens.
    fn skip_lines(&mut self) -> Result;

    /// The dialogue that the game's conversations in this story share, for its variables.
    fn dialogue(&mut self, story: &str) -> Result<&mut Dialogue>;

    /// Ends any conversation, and starts every story afresh, as for a new game.
    fn reset_stories(&mut self);
}

impl TalkContext for Context {
    fn talk(&mut self, story: &str, knot: &str) -> Result {
        self.dialogue(story)?.go_to(knot)?;
        begin(self, Some(AssetKey::new(story).to_string()));
        self.next_line()
    }

    fn say(&mut self, speaker: &str, text: &str) {
        begin(self, None);
        show(self, Line::said(speaker, text));
    }

    fn is_talking(&self) -> bool {
        self.state.get::<Talk>().now.is_some()
    }

    fn next_line(&mut self) -> Result {
        let talk = self.state.get::<Talk>();
        let (Some(now), serial) = (&talk.now, talk.serial) else {
            return Ok(());
        };
        let Some(story) = now.story.clone() else {
            end(self, String::new());
            return Ok(());
        };
        // A copy, since the game's functions get the whole context.
        let mut dialogue = self.dialogue(&story)?.clone();
        let before = dialogue.log().clone();
        let line = run_line(self, &mut dialogue)?;
        let talk = self.state.get_mut::<Talk>();
        // One of those functions may have started another conversation.
        let is_replaced = talk.serial != serial;
        let (is_over, knot) = (dialogue.is_over(), before.knot.clone());
        if !is_replaced
            || talk
                .now
                .as_ref()
                .is_some_and(|now| now.story.as_ref() != Some(&story))
        {
            let set = talk
                .dialogues
                .get(&story)
                .map(|it| it.log().set_since(&before));
            for (name, value) in set.into_iter().flatten() {
                dialogue.set_variable(&name, value)?;
            }
            if is_over && line.is_none() {
                // Only its outcome is kept, which no later edit to the story can change.
                dialogue.go_to("")?;
            }
            talk.dialogues.insert(story, dialogue.into());
        }
        match line {
            _ if is_replaced => {}
            Some(line) => show(self, line),
            None if is_over => end(self, knot),
            None => {}
        }
        Ok(())
    }

    fn choose(&mut self, index: usize) -> Result {
        let talk = self.state.get::<Talk>();
        let story = talk.now.as_ref().and_then(|now| now.story.clone());
        let choice = talk.choices().get(index).cloned();
        self.dialogue(&story.ok_or("no conversation has choices")?)?
            .choose(index)?;
        let talk = self.state.get_mut::<Talk>();
        choice
            .into_iter()
            .for_each(|choice| talk.remember(choice.into(), true));
        talk.serial += 1;
        self.next_line()
    }

    fn skip_lines(&mut self) -> Result {
        while self.is_talking() && self.state.get::<Talk>().choices().is_empty() {
            self.next_line()?;
        }
        self.state.get_mut::<Talk>().revealed = f32::MAX;
        Ok(())
    }

    fn dialogue(&mut self, story: &str) -> Result<&mut Dialogue> {
        let path = AssetKey::new(story).to_string();
        let talk = self.state.get::<Talk>();
        if !talk.dialogues.contains_key(&path) {
            let (story, loaded) = (self.assets.story(&path)?, talk.loaded.get(&path));
            let dialogue = match loaded {
                Some(log) => Dialogue::retell(&story, log)?.0,
                None => Dialogue::new(&story, self.rng.u64())?,
            };
            self.state
                .get_mut::<Talk>()
                .dialogues
                .insert(path.clone(), dialogue.into());
        }
        let dialogue = self.state.get_mut::<Talk>().dialogues.get_mut(&path);
        Ok(Rc::make_mut(dialogue.expect("it was added above")))
    }

    fn reset_stories(&mut self) {
        self.state.get_mut::<Talk>().reset();
    }
}

/// The next line that holds anything.
fn run_line(ctx: &mut Context, dialogue: &mut Dialogue) -> Result<Option<Line>> {
    fn answered(ctx: &mut Context, serial: u64) -> Option<&mut Vec<(String, Variable)>> {
        let talk = ctx.state.get_mut::<Talk>();
        Some(
            &mut talk
                .now
                .as_mut()
                .filter(|_| talk.serial == serial)?
                .answered,
        )
    }
    let functions = ctx.state.get_or_default::<Callbacks>().functions.clone();
    let serial = ctx.state.get::<Talk>().serial;
    let loaded = answered(ctx, serial).map(std::mem::take);
    let mut loaded = loaded.into_iter().flatten().peekable();
    let mut call = |name: &str, args: &[Variable]| {
        let answer = match loaded.next_if(|(own, _)| own == name) {
            Some((_, answer)) => answer,
            None => functions[name](ctx, args)?,
        };
        answered(ctx, serial)
            .into_iter()
            .for_each(|all| all.push((name.into(), answer.clone())));
        Ok(answer)
    };
    let line = loop {
        let line = dialogue.next_line_calling(&|name| functions.contains_key(name), &mut call)?;
        if line
            .as_ref()
            .is_none_or(|it| !it.text.is_empty() || !it.tags.is_empty())
        {
            break line;
        }
    };
    answered(ctx, serial).into_iter().for_each(Vec::clear);
    Ok(line)
}

fn begin(ctx: &mut Context, story: Option<String>) {
    let talk = ctx.state.get_mut::<Talk>();
    talk.begin(story, ctx.scenes.owner().get());
    talk.bottom = ctx.scenes.ids().next().unwrap_or_default();
}

fn show(ctx: &mut Context, line: Line) {
    let (talk, shared) = (ctx.state.get_mut::<Talk>(), Rc::new(line.clone()));
    (talk.serial, talk.revealed) = (talk.serial + 1, 0.0);
    talk.remember(shared.clone(), false);
    talk.now
        .iter_mut()
        .for_each(|now| now.line = Some(shared.clone()));
    ctx.events.trigger(LineShown { line });
}

fn end(ctx: &mut Context, knot: String) {
    ctx.state.get_mut::<Talk>().now = None;
    ctx.events.trigger(TalkEnded { knot });
}

fn end_with_scene(ctx: &mut Context, exited: &SceneExited) {
    ctx.state
        .get_mut::<Talk>()
        .now
        .take_if(|now| now.scene == exited.id);
}

/// Brings a story's dialogue, and any conversation in it, to where `log` leads. Returns what was told.
fn retell(ctx: &mut Context, path: &str, log: &Log) -> Result<Vec<(Line, bool)>> {
    let (dialogue, told) = Dialogue::retell(&ctx.assets.story(path)?, log)?;
    let talk = ctx.state.get_mut::<Talk>();
    talk.dialogues.insert(path.into(), dialogue.into());
    if let Some(now) = (talk.now.as_mut()).filter(|now| now.story.as_deref() == Some(path)) {
        let last = told.iter().rfind(|(_, is_choice)| !is_choice);
        now.line = last.map(|(line, _)| line.clone().into());
    }
    Ok(told)
}

fn follow_edits(ctx: &mut Context, reloaded: &Reloaded<Story>) {
    let path = ctx
        .assets
        .files(reloaded.handle)
        .next()
        .map(|it| AssetKey::new(it).to_string());
    let dialogue = path
        .as_ref()
        .and_then(|path| ctx.state.get::<Talk>().dialogues.get(path).cloned());
    if let Some((path, dialogue)) = path.zip(dialogue) {
        let outcome = retell(ctx, &path, dialogue.log());
        ctx.assets.set_reload_error(path, outcome.as_ref().err());
    }
}

fn checksum(ctx: &Context, checksum: &mut Checksum) {
    let talk = ctx.state.get::<Talk>();
    for (path, log) in talk.logs() {
        let bytes = serde_json::to_vec(log).unwrap_or_default().into_iter();
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        checksum.add(path, None, bytes.fold(0, mix));
    }
}

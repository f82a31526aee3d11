use super::{TweenId, Tweens, task::Task};
use njin_app::{Context, SceneExited};
use njin_core::Result;

pub(super) fn install_tweens(ctx: &mut Context) {
    ctx.state.insert(Tweens {
        tasks: Vec::new(),
        by_property: Default::default(),
        fields: Vec::new(),
        by_entity: Default::default(),
        indexed: TweenId(0),
        started: 0,
        scene: ctx.scenes.owner().clone(),
    });
}

pub(super) fn exit_scene(ctx: &mut Context, exited: &SceneExited) {
    if let Some(tweens) = ctx.state.try_get_mut::<Tweens>() {
        for task in &mut tweens.tasks {
            task.ended |= task.scene == exited.id;
        }
    }
}

/// Everything moves before any callback runs, so that each callback sees the whole frame's values.
pub(super) fn run_tweens(ctx: &mut Context) -> Result {
    let Some(tweens) = ctx.state.try_get_mut::<Tweens>() else {
        return Ok(());
    };
    let (mut any_due, in_tick) = (false, ctx.time.in_tick());
    for task in tweens.tasks.iter_mut().filter(|it| it.on_ticks == in_tick) {
        task.ended |= task.is_orphan(&ctx.world);
        let covered = !ctx.scenes.is_running(task.scene);
        let seconds = match task.real_time {
            true => ctx.time.delta_real(),
            false => ctx.time.delta(),
        };
        if !task.ended && !covered && seconds > 0.0 {
            task.advance(seconds, &mut ctx.world, &tweens.fields);
            any_due |= task.calls_due > 0 || task.is_complete();
        }
    }
    tweens.sweep();
    // What the callbacks start comes after these, and waits for the next frame.
    let count = if any_due { tweens.tasks.len() } else { 0 };
    (0..count).try_for_each(|index| {
        let scene = live_task(ctx, index).map(|task| task.scene);
        ctx.run_in(scene.unwrap_or_default(), |ctx| call_back(ctx, index))
    })
}

/// Looks the task up anew after each call, since a callback may cancel it or kill its entity.
fn call_back(ctx: &mut Context, index: usize) -> Result {
    while let Some(task) = live_task(ctx, index) {
        let Some(mut on_period) = task.on_period.take_if(|_| task.calls_due > 0) else {
            task.ended = task.is_complete();
            let on_done = task.on_done.take_if(|_| task.ended);
            return on_done.map_or(Ok(()), |mut on_done| on_done.call(ctx));
        };
        task.calls_due -= 1;
        let outcome = on_period.call(ctx);
        if let Some(task) = live_task(ctx, index) {
            task.on_period = Some(on_period);
        }
        outcome?;
    }
    Ok(())
}

fn live_task(ctx: &mut Context, index: usize) -> Option<&mut Task> {
    let task = ctx.state.try_get_mut::<Tweens>()?.tasks.get_mut(index);
    let task = task.filter(|task| task.on_ticks == ctx.time.in_tick())?;
    task.ended |= task.is_orphan(&ctx.world);
    (!task.ended).then_some(task)
}

use crate::ordering::cycles;
use crate::support::*;
use njin_schedule::{Phase::Update, Schedule};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// `from` must run before `to`; either of them may be the one that says so.
#[derive(Clone, Copy, Debug)]
struct Edge {
    from: usize,
    to: usize,
    said_by_from: bool,
}

#[derive(Clone, Debug)]
struct Graph {
    orders: Vec<i32>,
    edges: Vec<Edge>,
}

fn any_graph() -> impl Strategy<Value = Graph> {
    (1..20_usize).prop_flat_map(|len| {
        let edge = (0..len, 0..len, any::<bool>()).prop_map(|(from, to, said_by_from)| Edge {
            from,
            to,
            said_by_from,
        });
        (vec(-2..3, len), vec(edge, 0..2 * len)).prop_map(|(orders, edges)| Graph { orders, edges })
    })
}

fn acyclic_graph() -> impl Strategy<Value = Graph> {
    (any_graph(), vec(any::<u8>(), 20)).prop_map(|(mut graph, rank)| {
        graph.edges.retain(|edge| rank[edge.from] < rank[edge.to]);
        graph
    })
}

impl Graph {
    fn schedule(&self) -> Schedule<Game> {
        let Self { orders, edges } = self.clone();
        schedule(move |systems| {
            for (node, order) in orders.into_iter().enumerate() {
                let mut system = systems.add(Update, a).named(node.to_string()).order(order);
                for edge in &edges {
                    if edge.said_by_from && edge.from == node {
                        system = system.before(edge.to.to_string());
                    } else if !edge.said_by_from && edge.to == node {
                        system = system.after(edge.from.to_string());
                    }
                }
            }
        })
    }

    fn resolved(&self) -> Vec<usize> {
        let schedule = self.schedule();
        let systems = schedule.systems(Update);
        systems
            .map(|system| system.name().parse().unwrap())
            .collect()
    }

    /// The rule as it is written, with no regard for speed.
    fn expected(&self) -> Vec<usize> {
        let mut left: Vec<usize> = (0..self.orders.len()).collect();
        let mut order = Vec::new();
        loop {
            let blocks = |edge: &Edge, node| edge.to == node && left.contains(&edge.from);
            let allowed = |node: &usize| !self.edges.iter().any(|edge| blocks(edge, *node));
            let candidates = left.iter().copied().filter(allowed);
            let Some(next) = candidates.min_by_key(|&node| (self.orders[node], node)) else {
                return [order, left].concat();
            };
            left.retain(|&node| node != next);
            order.push(next);
        }
    }

    /// Whether one edge or more lead from `from` to `to`.
    fn reaches(&self, from: usize, to: usize) -> bool {
        let mut reached = vec![false; self.orders.len()];
        for _ in &self.orders {
            for edge in &self.edges {
                reached[edge.to] |= edge.from == from || reached[edge.from];
            }
        }
        reached[to]
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_constraint_holds_on_an_acyclic_graph(graph in acyclic_graph()) {
        let order = graph.resolved();
        let place = |node| order.iter().position(|&other| other == node).unwrap();
        for edge in &graph.edges {
            prop_assert!(place(edge.from) < place(edge.to));
        }
        prop_assert!(graph.schedule().findings().is_empty());
    }

    #[test]
    fn the_next_system_is_the_lowest_order_that_its_constraints_allow(
        graph in prop_oneof![acyclic_graph(), any_graph()],
    ) {
        prop_assert_eq!(graph.resolved(), graph.expected());
    }

    #[test]
    fn every_cycle_is_reported_once_with_a_real_path(graph in any_graph()) {
        let paths: Vec<Vec<usize>> = cycles(&graph.schedule())
            .iter()
            .map(|path| path.iter().map(|name| name.parse().unwrap()).collect())
            .collect();
        for path in &paths {
            for (&from, &to) in path.iter().zip(path.iter().cycle().skip(1)) {
                prop_assert!(graph.edges.iter().any(|edge| (edge.from, edge.to) == (from, to)));
            }
        }
        for node in 0..graph.orders.len() {
            let tangled_with = |other| graph.reaches(node, other) && graph.reaches(other, node);
            let reports = paths.iter().filter(|path| tangled_with(path[0])).count();
            prop_assert_eq!(reports, usize::from(graph.reaches(node, node)));
        }
    }
}

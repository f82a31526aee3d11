use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// A directed graph of "runs before" edges. No method recurses, so any depth is safe.
#[derive(Default)]
pub(crate) struct Graph {
    successors: Vec<Vec<usize>>,
    predecessors: Vec<Vec<usize>>,
}

impl Graph {
    pub(crate) fn add_node(&mut self) -> usize {
        self.successors.push(Vec::new());
        self.predecessors.push(Vec::new());
        self.len() - 1
    }

    pub(crate) fn add_edge(&mut self, from: usize, to: usize) {
        self.successors[from].push(to);
        self.predecessors[to].push(from);
    }

    /// Topological order, taking the ready node of lowest `rank`, then of lowest index.
    /// Nodes on or behind a cycle are left out.
    pub(crate) fn sort<R: Ord>(&self, rank: impl Fn(usize) -> R) -> Vec<usize> {
        let mut waiting_for: Vec<usize> = self.predecessors.iter().map(Vec::len).collect();
        let mut ready: BinaryHeap<_> = (0..self.len())
            .filter(|&node| waiting_for[node] == 0)
            .map(|node| Reverse((rank(node), node)))
            .collect();
        let mut sorted = Vec::with_capacity(self.len());
        while let Some(Reverse((_, node))) = ready.pop() {
            sorted.push(node);
            for &next in &self.successors[node] {
                waiting_for[next] -= 1;
                if waiting_for[next] == 0 {
                    ready.push(Reverse((rank(next), next)));
                }
            }
        }
        sorted
    }

    /// For each strongly connected component with a cycle, a shortest one through its first node.
    pub(crate) fn cycles(&self) -> Vec<Vec<usize>> {
        let component = self.components();
        let mut searched = vec![false; self.len()];
        let mut came_from = vec![None; self.len()];
        (0..self.len())
            .filter(|&node| !std::mem::replace(&mut searched[component[node]], true))
            .filter_map(|node| self.shortest_cycle(node, &component, &mut came_from))
            .collect()
    }

    fn len(&self) -> usize {
        self.successors.len()
    }

    /// Kosaraju's algorithm. Names each node's component by one of its members.
    fn components(&self) -> Vec<usize> {
        const UNASSIGNED: usize = usize::MAX;
        let mut component = vec![UNASSIGNED; self.len()];
        let mut stack = Vec::new();
        for leader in self.postorder().into_iter().rev() {
            stack.push(leader);
            while let Some(node) = stack.pop() {
                if component[node] == UNASSIGNED {
                    component[node] = leader;
                    stack.extend(&self.predecessors[node]);
                }
            }
        }
        component
    }

    fn postorder(&self) -> Vec<usize> {
        let mut seen = vec![false; self.len()];
        let mut finished = Vec::with_capacity(self.len());
        let mut stack = Vec::new();
        for start in 0..self.len() {
            if !std::mem::replace(&mut seen[start], true) {
                stack.push((start, self.successors[start].iter()));
            }
            while let Some((node, successors)) = stack.last_mut() {
                if let Some(&next) = successors.find(|&&next| !seen[next]) {
                    seen[next] = true;
                    stack.push((next, self.successors[next].iter()));
                } else {
                    finished.push(*node);
                    stack.pop();
                }
            }
        }
        finished
    }

    /// Breadth first, inside one component, so all searches can share `came_from`.
    fn shortest_cycle(
        &self,
        start: usize,
        component: &[usize],
        came_from: &mut [Option<usize>],
    ) -> Option<Vec<usize>> {
        let mut frontier = VecDeque::from([start]);
        while let Some(node) = frontier.pop_front() {
            for &next in &self.successors[node] {
                if next == start {
                    let back = std::iter::successors(Some(node), |&node| came_from[node]);
                    let mut path: Vec<usize> = back.collect();
                    path.reverse();
                    return Some(path);
                }
                if component[next] == component[start] && came_from[next].is_none() {
                    came_from[next] = Some(node);
                    frontier.push_back(next);
                }
            }
        }
        None
    }
}

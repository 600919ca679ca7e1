package io.tickwire.replication.interest;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Nodes by entity id, in pages, so that a walk through a change log in id order seldom needs a hash lookup. */
final class EntityPages {
    private static final int PAGE_BITS = 6;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    private static final class Page {
        final @Nullable IndexedEntity[] nodes = new IndexedEntity[PAGE_SIZE];
        int size;
    }

    private final Map<Long, Page> pages = new HashMap<>();
    private long lastKey = -1;
    private @Nullable Page lastPage;

    @Nullable
    IndexedEntity find(long id) {
        if (id >>> PAGE_BITS != lastKey) {
            lastKey = id >>> PAGE_BITS;
            lastPage = pages.get(lastKey);
        }
        return lastPage == null ? null : lastPage.nodes[place(id)];
    }

    /** The id must be new. */
    void add(IndexedEntity node) {
        Page page = pageOf(node);
        page.nodes[place(node.id)] = node;
        page.size++;
    }

    /** The node must have been added. */
    void remove(IndexedEntity node) {
        Page page = pageOf(node);
        page.nodes[place(node.id)] = null;
        if (--page.size == 0) {
            pages.remove(node.id >>> PAGE_BITS);
        }
    }

    private Page pageOf(IndexedEntity node) {
        lastKey = -1;
        return pages.computeIfAbsent(node.id >>> PAGE_BITS, key -> new Page());
    }

    private static int place(long id) {
        return (int) id & (PAGE_SIZE - 1);
    }
}

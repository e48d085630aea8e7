import { Inbox } from "lucide-react";
import { Fragment, useLayoutEffect, useRef } from "react";
import { Link, Redirect, useParams } from "wouter";
import { IS_LOCAL } from "../api/local.ts";
import { isWriting, useAwaitsReply } from "../api/tools.ts";
import { GroupHeading, LongList, Row, Split } from "../ui/list.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded, Loading, Notice, Problems } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { type InboxItem, useInbox } from "./items.tsx";

const hrefOf = ({ id }: InboxItem): string => `/inbox/${encodeURIComponent(id)}`;

export default function InboxPage() {
  const { record, isFetched, groups, items } = useInbox();
  const { item: asked } = useParams();
  const isAsked = ({ id }: InboxItem): boolean => id === asked || encodeURIComponent(id) === asked;
  const waiting = items.find(isAsked);
  const lastOpen = useRef<{ item: InboxItem; place: number; isLeft?: boolean }>(undefined);
  const gone = !waiting && lastOpen.current && isAsked(lastOpen.current.item) ? lastOpen.current : undefined;
  // No item may take another's place under the reader's hands, where it would get the key that was meant for that one.
  // So the open item is named in the address, and gives way only when the reader is the one who dealt with it.
  // Without a reply they are told to try again, so it stays then too.
  const awaitsReply = useAwaitsReply();
  const isDone = gone !== undefined && !gone.isLeft && isWriting() && !awaitsReply;
  const open = isDone ? undefined : (waiting ?? gone?.item);
  useLayoutEffect(() => {
    if (waiting) lastOpen.current = { item: waiting, place: items.indexOf(waiting) };
    else if (gone && !isDone && !awaitsReply) gone.isLeft = true;
  });

  if (!isFetched) {
    return (
      <Page title="Inbox">
        <Loading />
      </Page>
    );
  }
  if (!record.data || (items.length === 0 && !open)) {
    const connect = !IS_LOCAL && (
      <Link className="button" href="/settings/connect">
        Connect an agent
      </Link>
    );
    return (
      <Page title="Inbox">
        {asked && record.data && <Redirect replace to="/inbox" />}
        <Problems problems={record.data?.problems} />
        <Loaded query={record}>
          {() => (
            <Empty icon={Inbox} title="Nothing needs you" action={connect}>
              What agents propose, ask or cannot finish waits here for a person.
            </Empty>
          )}
        </Loaded>
      </Page>
    );
  }

  const wantsOne = asked ? isDone : matchMedia("(min-width: 761px)").matches;
  const next = wantsOne && items[Math.min(gone?.place ?? 0, items.length - 1)];
  const list = (
    <Page title="Inbox">
      <Problems problems={record.data.problems} />
      {Object.entries(groups)
        .filter(([, members]) => members.length > 0)
        .map(([title, members]) => (
          <Fragment key={title}>
            <GroupHeading title={title} count={members.length} />
            <LongList items={members}>
              {(item) => (
                <Row key={item.id} href={hrefOf(item)} isCurrent={item === open} isTall>
                  {item.icon}
                  <div className="grow">
                    <p className="row-title">{item.title}</p>
                    <p className="inline small muted">
                      <span className="grow truncate">{item.note}</span>
                      <Time value={item.time} />
                    </p>
                  </div>
                </Row>
              )}
            </LongList>
          </Fragment>
        ))}
    </Page>
  );
  return (
    <Split list={list} isOpen={open !== undefined}>
      {next && <Redirect replace to={hrefOf(next)} />}
      <Fragment key={open?.id}>{open?.detail}</Fragment>
      {open && !waiting && !awaitsReply && (
        <div className="padded">
          <Notice tone="blue">This no longer waits. It has been dealt with.</Notice>
        </div>
      )}
      {asked && !open && !next && (
        <Empty icon={Inbox} title="This no longer waits">
          It has been dealt with. Choose another item from the list.
        </Empty>
      )}
    </Split>
  );
}

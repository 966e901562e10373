// The account's card on the first page.

import { useState } from "preact/hooks";
import { messageOf, reasonFor } from "../app/errors.js";
import { rename } from "../game/account.js";
import { address } from "../game/links.js";
import { formerAccounts, type SavedAccount, savedAccount } from "../game/storage.js";
import { nameError, useFieldErrors } from "../ui/field-errors.js";
import { submits } from "../ui/fields.js";
import { useAction } from "../ui/hooks.js";
import { Card, Folded } from "../ui/parts.js";
import { ShareField } from "../ui/share.js";
import { NotificationSetting } from "./notifications.js";

export function AccountCard() {
  const account = savedAccount();
  const former = formerAccounts().filter(({ key }) => key !== account?.key);
  if (!account && !former.length) return null;
  return (
    <Card title="Your account">
      {account && <CurrentAccount key={account.key} account={account} />}
      {former.map(({ name, key }) => (
        <Folded key={key} title={`Former account: ${name}`}>
          <ShareField name="Former account’s link" link={address({ account: key })} />
          <p class="small">
            The server did not recognise this account the last time that you used it. If the
            server’s data is restored, open this link to use the account again.
          </p>
        </Folded>
      ))}
    </Card>
  );
}

function CurrentAccount({ account }: { account: SavedAccount }) {
  return (
    <>
      <RenameForm account={account} />
      <NotificationSetting />
      <div>
        <Folded title="Let others challenge you">
          <div class="stack">
            <p class="small">These are safe to share. A league’s organiser needs your id.</p>
            <ShareField name="Link to challenge you" link={address({ challenge: account.id })} />
            <ShareField name="Your id" link={account.id} />
          </div>
        </Folded>
        <Folded title="Use it on another device">
          <div class="stack">
            <p class="danger">
              <strong>Keep this link secret.</strong> Anyone who has it can play as you, so never
              send it to a friend or an organiser.
            </p>
            <ShareField name="Account link" link={address({ account: account.key })} />
            <p class="small">
              Open it on your other device. Keep a copy too: if this browser’s data is cleared, it
              is the only way to get your account back.
            </p>
          </div>
        </Folded>
      </div>
    </>
  );
}

function RenameForm({ account }: { account: SavedAccount }) {
  const [typed, setTyped] = useState<string>();
  const [isRenamed, setRenamed] = useState(false);
  const errors = useFieldErrors();
  const name = typed ?? account.name;
  const [save] = useAction(async () => {
    errors.clear();
    setRenamed(false);
    try {
      await rename(account.key, name);
      setTyped(undefined);
      setRenamed(true);
    } catch (error) {
      errors.show({ name: nameError(reasonFor(error, "name") ?? messageOf(error)) });
    }
  });
  return (
    <form class="stack" onSubmit={submits(save)}>
      <div class="field-row">
        <label>
          Account name
          <input
            value={name}
            autocomplete="nickname"
            dir="auto"
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            {...errors.field("name")}
          />
        </label>
        <button type="submit">Rename</button>
      </div>
      {errors.message("name")}
      <p class="small" role="status">
        {isRenamed && "Renamed. Games that have already started keep the old name."}
      </p>
    </form>
  );
}

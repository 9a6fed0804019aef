import { ProxiedSignInPage } from '@backstage/core-components';
import { IdentityApi } from '@backstage/frontend-plugin-api';
import { SignInPageProps } from '@backstage/plugin-app-react';
import { useState } from 'react';
import { demoUsers } from './demoUsers';
import { UserChooser } from './UserChooser';

const STORAGE_KEY = 'berth-demo-user';

function rememberedUser() {
  const name = localStorage.getItem(STORAGE_KEY);
  return demoUsers.find(user => user.name === name)?.name;
}

/** Signs in as one of the demo's users, with no password, until they sign out. */
export function DemoSignInPage({ onSignInSuccess }: SignInPageProps) {
  // A new attempt remounts the proxied page, which only signs in when it mounts.
  const [{ user, attempt }, setChoice] = useState(() => ({
    user: rememberedUser(),
    attempt: 0,
  }));
  const choose = (name: string) =>
    setChoice({ user: name, attempt: attempt + 1 });

  if (!user) {
    return <UserChooser onChoose={choose} />;
  }

  const remember = (identity: IdentityApi) => {
    localStorage.setItem(STORAGE_KEY, user);
    onSignInSuccess({
      getProfileInfo: () => identity.getProfileInfo(),
      getBackstageIdentity: () => identity.getBackstageIdentity(),
      getCredentials: () => identity.getCredentials(),
      signOut: () => {
        localStorage.removeItem(STORAGE_KEY);
        return identity.signOut();
      },
    });
  };

  return (
    <ProxiedSignInPage
      key={attempt}
      provider="demo"
      headers={{ 'x-berth-demo-user': user }}
      onSignInSuccess={remember}
      ErrorComponent={({ error }) => (
        <UserChooser error={error} onChoose={choose} />
      )}
    />
  );
}

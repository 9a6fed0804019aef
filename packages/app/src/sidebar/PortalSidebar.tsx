import {
  Sidebar,
  SidebarDivider,
  SidebarGroup,
  SidebarItem,
  SidebarSpace,
  useSidebarOpenState,
} from '@backstage/core-components';
import { identityApiRef, useApi } from '@backstage/frontend-plugin-api';
import { NavContentComponentProps } from '@backstage/plugin-app-react';
import { RiLogoutBoxRLine, RiMenuLine } from '@remixicon/react';
import { BerthMark } from '../BerthMark';
import styles from './PortalSidebar.module.css';

export function PortalSidebar({ navItems }: NavContentComponentProps) {
  const identityApi = useApi(identityApiRef);
  const pages = navItems.withComponent(({ href, icon, title }) => (
    <SidebarItem to={href} icon={() => icon} text={title} />
  ));
  // The graph is empty unless it is opened from an entity's card.
  pages.take('page:catalog-graph');
  const settings = pages.take('page:user-settings');

  return (
    <Sidebar>
      <Brand />
      <SidebarGroup label="Menu" icon={<RiMenuLine />}>
        {pages.take('page:catalog')}
        {pages.rest({ sortBy: 'title' })}
        <SidebarSpace />
        <SidebarDivider />
        {settings}
        <SidebarItem
          icon={() => <RiLogoutBoxRLine size={20} />}
          text="Sign out"
          onClick={() => identityApi.signOut()}
        />
      </SidebarGroup>
    </Sidebar>
  );
}

function Brand() {
  const { isOpen } = useSidebarOpenState();
  return (
    <div className={styles.brand}>
      <BerthMark size={28} />
      {isOpen && 'Berth'}
    </div>
  );
}

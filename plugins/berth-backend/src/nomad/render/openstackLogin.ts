/** The items of an OpenStack password login, under the names that an openrc file exports. */
export const openstackLogin = [
  {
    key: 'auth_url',
    from: 'answer',
    env: 'OS_AUTH_URL',
    prompt: 'Keystone address',
  },
  {
    key: 'domain_name',
    from: 'answer',
    env: 'OS_USER_DOMAIN_NAME',
    prompt: 'Domain of the user and the project',
  },
  {
    key: 'project_name',
    from: 'answer',
    env: 'OS_PROJECT_NAME',
    prompt: 'Project',
  },
  { key: 'username', from: 'answer', env: 'OS_USERNAME', prompt: 'User' },
  {
    key: 'password',
    from: 'hidden-answer',
    env: 'OS_PASSWORD',
    prompt: 'Password',
  },
] as const;

/** For a cloud whose certificate no public authority signed. */
export const openstackCa = {
  key: 'openstack_ca',
  from: 'file',
  env: 'OS_CACERT',
  prompt: "Path of OpenStack's CA certificate",
} as const;
